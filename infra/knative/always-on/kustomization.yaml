# One instance always runs, so pushes go out as they fall due.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../base

patches:
  - target: {kind: Service, name: esclusa}
    patch: |
      - op: add
        path: /spec/template/metadata/annotations/autoscaling.knative.dev~1min-scale
        value: "1"
