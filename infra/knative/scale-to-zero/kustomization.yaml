# No instance runs while there are no requests. A push that falls due then waits for the timer: at worst five minutes
# and a cold start.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../base

patches:
  - target: {kind: Service, name: esclusa}
    patch: |
      - op: add
        path: /spec/template/metadata/annotations/autoscaling.knative.dev~1min-scale
        value: "0"
  # Knative keeps an instance for a minute after its last request, so a tick every minute would never let it go.
  - target: {kind: PingSource, name: esclusa-maintain}
    patch: |
      - op: replace
        path: /spec/schedule
        value: "*/5 * * * *"
