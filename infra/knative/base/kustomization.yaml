apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - service.yaml
  - timer.yaml
  - trigger.yaml

# Knative cannot take a part of a URI from a Secret. So the URL tokens are filled in from tokens.env, which git
# ignores. This map is only their source, and is not applied.
configMapGenerator:
  - name: tokens
    envs: [tokens.env]
    options:
      annotations:
        config.kubernetes.io/local-config: "true"

replacements:
  - source: {kind: ConfigMap, name: tokens, fieldPath: data.MAINTAIN_TOKEN}
    targets:
      - select: {kind: PingSource}
        fieldPaths: [spec.sink.uri]
        options: {delimiter: "=", index: 1}
  - source: {kind: ConfigMap, name: tokens, fieldPath: data.ORDERS_TOKEN}
    targets:
      - select: {kind: Trigger}
        fieldPaths: [spec.subscriber.uri]
        options: {delimiter: "=", index: 1}
  - source: {kind: ConfigMap, name: tokens, fieldPath: data.UNDELIVERED_TOKEN}
    targets:
      - select: {kind: Trigger}
        fieldPaths: [spec.delivery.deadLetterSink.uri]
        options: {delimiter: "=", index: 1}
