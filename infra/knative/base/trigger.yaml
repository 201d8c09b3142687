# An example to adapt: the orders on the broker `default` go into the queue `orders`.
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: esclusa-orders
spec:
  broker: default
  filter:
    attributes:
      type: com.example.order
  subscriber:
    ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: esclusa}
    uri: /events/orders?token=from-tokens.env
  delivery:
    retry: 10
    backoffPolicy: exponential
    backoffDelay: PT1S
    deadLetterSink:
      ref: {apiVersion: serving.knative.dev/v1, kind: Service, name: esclusa}
      uri: /events/undelivered?token=from-tokens.env
