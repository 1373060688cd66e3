# Made from infra/kubernetes. Edit that, then run: npx vitest run test/chart-files.test.ts --update
base:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: catalog-poller-anyuid
    rules:
      - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [anyuid], verbs: [use]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: catalog-poller-approve
    rules:
      - {apiGroups: [operators.coreos.com], resources: [installplans], verbs: [patch, delete]}
      - {apiGroups: [''], resources: [events], verbs: [create]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: catalog-poller-lock
    rules:
      - {apiGroups: [operators.coreos.com], resources: [catalogsources], verbs: [patch]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: catalog-poller-observe
    rules:
      - {apiGroups: [operators.coreos.com], resources: [catalogsources], verbs: [get, list]}
      - {apiGroups: [olm.operatorframework.io], resources: [clustercatalogs], verbs: [get, list]}
      - {apiGroups: [''], resources: [pods], verbs: [get, list]}
      - {apiGroups: [operators.coreos.com], resources: [subscriptions], verbs: [list]}
      - {apiGroups: [olm.operatorframework.io], resources: [clusterextensions], verbs: [list]}
      - {apiGroups: [operators.coreos.com], resources: [clusterserviceversions], verbs: [get, list]}
      - {apiGroups: [operators.coreos.com], resources: [installplans, operatorgroups], verbs: [list]}
      - {apiGroups: [apps], resources: [deployments, replicasets], verbs: [list]}
      - {apiGroups: [batch], resources: [jobs], verbs: [list]}
      - {apiGroups: [''], resources: [events], verbs: [list]}
      - {apiGroups: [''], resources: [nodes], verbs: [get]}
      - {apiGroups: [config.openshift.io], resources: [images, proxies], resourceNames: [cluster], verbs: [get]}
      - {apiGroups: [config.openshift.io, operator.openshift.io], resources: [imagetagmirrorsets, imagedigestmirrorsets, imagecontentsourcepolicies], verbs: [list]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: catalog-poller-observe
    roleRef:
      kind: ClusterRole
      name: catalog-poller-observe
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: catalog-poller-roll
    rules:
      - {apiGroups: [operators.coreos.com], resources: [catalogsources], verbs: [get, list]}
      - {apiGroups: [operators.coreos.com], resources: [catalogsources/status], verbs: [patch]}
      - {apiGroups: [''], resources: [pods], verbs: [get, list, create, patch, delete]}
      - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list]}
      - {apiGroups: [''], resources: [secrets], verbs: [get]}
      - {apiGroups: [''], resources: [events], verbs: [create]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: catalog-poller-roll-v1
    rules:
      - {apiGroups: [olm.operatorframework.io], resources: [clustercatalogs/status], verbs: [patch]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: catalog-poller-lock-v1
    rules:
      - {apiGroups: [olm.operatorframework.io], resources: [clustercatalogs], verbs: [patch]}
state:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: catalog-poller-state
      namespace: catalog-poller
    rules:
      - {apiGroups: [''], resources: [configmaps], verbs: [get, list, create, update, delete]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: catalog-poller-state
      namespace: catalog-poller
    roleRef:
      kind: Role
      name: catalog-poller-state
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
openshift:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: catalog-poller
      namespace: openshift-config
    rules:
      - {apiGroups: [''], resources: [secrets], resourceNames: [pull-secret], verbs: [get]}
      - {apiGroups: [''], resources: [configmaps], verbs: [get]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: catalog-poller
      namespace: openshift-config
    roleRef:
      kind: Role
      name: catalog-poller
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: catalog-poller
      namespace: openshift-config-managed
    rules:
      - {apiGroups: [''], resources: [configmaps], resourceNames: [trusted-ca-bundle, merged-trusted-image-registry-ca], verbs: [get]}
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: catalog-poller
      namespace: openshift-config-managed
    roleRef:
      kind: Role
      name: catalog-poller
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
roll:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: catalog-poller-roll
    roleRef:
      kind: ClusterRole
      name: catalog-poller-roll
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
lock:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: catalog-poller-lock
    roleRef:
      kind: ClusterRole
      name: catalog-poller-lock
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
approve:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: catalog-poller-approve
    roleRef:
      kind: ClusterRole
      name: catalog-poller-approve
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
approve-all:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: catalog-poller-approve
    roleRef:
      kind: ClusterRole
      name: catalog-poller-approve
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
anyuid:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: catalog-poller-anyuid
    roleRef:
      kind: ClusterRole
      name: catalog-poller-anyuid
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
roll-v1:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: catalog-poller-roll-v1
    roleRef:
      kind: ClusterRole
      name: catalog-poller-roll-v1
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
lock-v1:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: catalog-poller-lock-v1
    roleRef:
      kind: ClusterRole
      name: catalog-poller-lock-v1
      apiGroup: rbac.authorization.k8s.io
    subjects:
      - {kind: ServiceAccount, name: catalog-poller, namespace: catalog-poller}
      - {kind: Group, name: catalog-poller, apiGroup: rbac.authorization.k8s.io}
