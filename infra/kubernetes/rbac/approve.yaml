# What approving InstallPlans needs, besides the observe and state roles. Nothing binds it by default. OLM carries out a
# plan with its own rights, so whoever can patch an InstallPlan can install an operator with any right that it asks for.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: catalog-poller-approve
rules:
  # A stale plan is deleted, so that OLM makes a new one.
  - apiGroups: [operators.coreos.com]
    resources: [installplans]
    verbs: [patch, delete]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
