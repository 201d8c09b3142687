apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: esclusa-maintain
spec:
  schedule: "* * * * *"
  contentType: application/json
  data: "{}"
  sink:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: esclusa}
    uri: /fn/maintain?token=from-tokens.env
