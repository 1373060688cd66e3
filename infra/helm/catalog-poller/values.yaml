# Required, with a tag or a digest. No image is published: build the Dockerfile, and push it.
image:
  repository: ""
  # Quote a tag of digits, or use --set-string.
  tag: ""
  # sha256:…, which wins over the tag.
  digest: ""
  # Names of Secrets.
  pullSecrets: []

# Where the poller may act. Everywhere else it only observes. Each namespace must exist.
namespaces:
  # It may replace catalogs' pods and read Secrets in these.
  roll: []
  # It may also patch CatalogSources in these, to move a lock. They need not be repeated in roll.
  lock: []
  # It may approve and delete InstallPlans in these, which are operators' namespaces. This is a large right, since OLM
  # carries out a plan with its own rights: docs/reference/rights.md#approving-installplans.
  approve: []

allNamespaces:
  # Like namespaces.approve, in every namespace.
  approve: false

# The rights to roll and to lock for OLM v1, cluster-wide. Only a ClusterCatalog that is locked, or has catalog-poller/mode=roll, is rolled.
clusterCatalogs:
  roll: false
  lock: false

openshift:
  # Lets it read the global pull secret and the CAs that the nodes trust.
  enabled: false
  # Namespaces in which it may use the anyuid SCC, and so run pods as root.
  anyuid: []

# The config file: docs/reference/configuration.md. The chart fills in what the entry for its own cluster leaves out:
# docs/guides/kubernetes.md#the-config. A change restarts the pod.
config:
  clusters:
    - name: in-cluster

# PEM certificates to trust besides the public ones, such as a registry's: --set-file extraCa=ca.crt
extraCa: ""

# Files to put beside the config file, such as a signature rule's keyFile: --set-file 'configFiles.cosign\.pub=cosign.pub'
configFiles: {}

# For a fleet: an existing Secret of kubeconfigs. A cluster in the config names one as `kubeconfig: kubeconfigs/KEY`.
kubeconfigs:
  secret: ""

notifications:
  # An existing Secret with the key notify-url.
  secret: ""

hooks:
  # An existing Secret with the key webhook-secret. Without it, push hooks are off.
  secret: ""
  # Either of these exposes /hooks, and nothing else.
  ingress:
    enabled: false
    host: ""
    className: ""
    # The Secret with the host's certificate. Leave it out only if TLS ends in front of the Ingress.
    tlsSecret: ""
    annotations: {}
  route:
    enabled: false
    # OpenShift picks one if this is empty. TLS ends at the router.
    host: ""

# These two need the Prometheus Operator. Give them the labels that your Prometheus selects by.
serviceMonitor:
  enabled: false
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# More are safe, and need no leader.
replicas: 1

serviceAccount:
  # Such as eks.amazonaws.com/role-arn, for ECR and EKS.
  annotations: {}

# The rest are as in a pod's spec.
resources:
  requests: { cpu: 20m, memory: 128Mi }
  limits: { memory: 512Mi }
# Such as HTTPS_PROXY.
env: []
hostAliases: []
nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
