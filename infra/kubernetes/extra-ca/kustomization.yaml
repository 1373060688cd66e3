# Trusts a private registry's CA, from the key ca-bundle.crt of the ConfigMap catalog-poller-ca.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: catalog-poller
        namespace: catalog-poller
      spec:
        template:
          spec:
            containers:
              - name: catalog-poller
                env:
                  - { name: NODE_EXTRA_CA_CERTS, value: /etc/catalog-poller-ca/ca-bundle.crt }
                volumeMounts:
                  - { name: ca, mountPath: /etc/catalog-poller-ca, readOnly: true }
            volumes:
              - name: ca
                configMap:
                  name: catalog-poller-ca
