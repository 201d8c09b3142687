# A shop's queues and limits. docs/apply.md describes the fields.
#
#   export SHOP_KEY_SECRET=$(openssl rand -hex 24)
#   esclusa apply infra/esclusa.yaml --dry-run

accounts:
  shop:
    quota:
      tps: 500
      elasticCeiling: 1.5
    keys:
      shop-backend:
        accessKeySecret: {env: SHOP_KEY_SECRET}
    queues:
      orders:
        visibilityTimeout: 60
        dlqPolicy:
          deadLetterTargetQueue: orders-dead
          maxReceiveCount: 5
      orders-dead:
        messageRetentionPeriod: 604800
      invoices: {}
    topics:
      sales:
        subscriptions:
          to-invoices:
            endpoint: queues/invoices
            filterTag: paid
            notifyContentFormat: SIMPLIFIED
    triggers:
      bill:
        queue: invoices
        url: https://billing.example.com/events
        ratePerSecond: 20
        # Switch it on once the URL is your own.
        enabled: false

applications:
  checkout:
    account: shop
    refusal:
      status: 503
      body: The shop is busy. Please try again.

flowRules:
  smooth-orders:
    interface: SendMessage
    account: shop
    queue: orders
    qps: 200
    effect: WAITING_IN_LINE
    timeoutMs: 1000
    scope: CLUSTER
  protect-payment:
    application: checkout
    interface: /pay
    qps: 50
    effect: FAST_FAILURE

alertRules:
  shop-near-quota:
    metric: QUOTA_SHARE
    account: shop
    threshold: 0.8
    forSeconds: 60
