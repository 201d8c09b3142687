// What the console reads from the operator's API and the functions. Times are epoch milliseconds.

declare namespace Api {
  interface Session {
    /** Absent for the operator. */
    account?: string;
    consumerLimits: { count: number; durationSeconds: number; rate: number };
  }

  interface Rates {
    tps: number;
    callsPerSecond: number;
    refusedPerSecond: Record<"quota" | "capacity" | "abnormalConsumption" | "flowRule" | "total", number>;
    meanHoldMillis: number;
    longestHoldMillis: number;
  }

  interface Point {
    time: number;
    rates: Rates;
    quota?: number;
    limitInForce?: number;
  }

  interface AccountUsage {
    account: string;
    rates: Rates;
    quota: number;
    limitInForce: number;
    markedConsumers: number;
  }

  interface ResourceUsage {
    account: string;
    name: string;
    tps: number;
    refusedPerSecond: number;
    backlog: { active: number; inactive: number; delayed: number };
    storedBytes: number;
    oldestAgeMillis?: number;
    exact: boolean;
  }

  interface InterfaceUsage {
    application: string;
    account?: string;
    name: string;
    passedQps: number;
    refusedQps: number;
    dryRunRefusedQps: number;
    meanLatencyMillis?: number;
    slowestMillis?: number;
  }

  type Policy = "quota" | "capacity" | "abnormal-consumption" | "flow-rule";

  interface Throttling {
    account: string;
    policy: Policy;
    rule?: string;
    application?: string;
    interfaceName?: string;
    queue?: string;
    topic?: string;
    refused: number;
    until: number;
    quota?: number;
    limitInForce?: number;
  }

  interface Instance {
    id: string;
    address: string;
    callsPerSecond: number;
    shedding: boolean;
    pressure: number;
    signals: Record<"datastore" | "queue" | "lag" | "cpu", number>;
  }

  interface Cluster {
    elasticFactor: number;
    instances: Instance[];
  }

  interface Refusal {
    status?: number;
    contentType?: string;
    body?: string;
  }

  interface FlowRule {
    name: string;
    application: string;
    interface: string;
    account?: string;
    queue?: string;
    enabled: boolean;
    dryRun: boolean;
    qps: number;
    effect: "FAST_FAILURE" | "WAITING_IN_LINE";
    timeoutMs: number;
    scope: "INSTANCE" | "CLUSTER";
    refusal?: Refusal;
  }

  interface FlowApplication {
    name: string;
    account?: string;
    refusal?: Refusal;
  }

  interface Consumer {
    queue: string;
    accessKeyId: string;
    consumerId: string;
    throttled: boolean;
    reason?: "DURATION" | "COUNT" | "RATE";
    markedAt?: number;
    pace?: number;
    undeleted: number;
    durationSeconds: number;
    peakRate: number;
    exemptUntil?: number;
    lastActiveAt: number;
  }

  interface Quota {
    tps: number;
    elasticCeiling: number;
    selfServiceMaxTps: number;
    maxStoredBytes: number;
  }

  interface QuotaApplication {
    applicationId: number;
    account: string;
    tps: number;
    startTime?: number;
    endTime?: number;
    reason: string;
    status: string;
    inForce: boolean;
    applyTime: number;
    note: string;
  }

  interface Watched {
    metric: string;
    account?: string;
    queue?: string;
    topic?: string;
    threshold: number;
  }

  interface AlertRule extends Watched {
    name: string;
    forSeconds: number;
    webhook?: string;
    enabled: boolean;
  }

  interface Alert extends Watched {
    status: "PENDING" | "FIRING" | "CLEARED";
    rule: string;
    value: number;
    since: number;
  }

  interface AlertEvent {
    id: number;
    time: number;
    alert: Alert;
    delivery: string;
    lastError?: string;
  }

  interface Change {
    id: number;
    time: number;
    by: "OPERATOR" | "SYSTEM" | "ACCESS_KEY";
    accessKeyId?: string;
    account?: string;
    kind: string;
    name: string;
    before?: string;
    after?: string;
  }

  interface DeadLetterPolicy {
    enabled: boolean;
    deadLetterTargetQueue?: string;
    maxReceiveCount?: number;
  }

  interface Queue {
    queue: string;
    delaySeconds: number;
    maximumMessageSize: number;
    messageRetentionPeriod: number;
    visibilityTimeout: number;
    pollingWaitSeconds: number;
    dlqPolicy: DeadLetterPolicy;
    createTime: number;
  }

  interface Message {
    messageId: string;
    body: string;
    enqueueTime: number;
    dequeueCount: number;
    priority: number;
    properties?: Record<string, unknown>;
    systemProperties?: Record<string, unknown>;
  }

  interface Subscription {
    subscription: string;
    endpoint: string;
    filterTag?: string;
    notifyStrategy: string;
    notifyContentFormat: string;
    dlqPolicy: DeadLetterPolicy;
  }

  type Page<Field extends string, Entry> = Record<Field, Entry[]> & { nextMarker?: string };

  interface Progress {
    messages: number;
    nextMarker?: string;
  }

  /** The answers of GET, by the path under /admin. */
  interface Reads {
    accounts: Page<"accounts", { account: string }>;
    alerts: Page<"alerts", Alert>;
    "alert-events": Page<"events", AlertEvent>;
    "alert-rules": Page<"rules", AlertRule>;
    applications: Page<"applications", FlowApplication>;
    changes: Page<"changes", Change>;
    cluster: Cluster;
    "flow-rules": Page<"rules", FlowRule>;
    "quota-applications": Page<"applications", QuotaApplication>;
    "usage/accounts": Page<"accounts", AccountUsage>;
    "usage/history": { stepSeconds: number; points: Point[] };
    "usage/interfaces": Page<"interfaces", InterfaceUsage>;
    "usage/queues": Page<"queues", ResourceUsage>;
    "usage/throttled": Page<"throttled", Throttling>;
    "usage/topics": Page<"topics", ResourceUsage>;
    [path: `accounts/${string}/consumers`]: Page<"consumers", Consumer>;
    [path: `accounts/${string}/guard`]: { mode: string };
    [path: `accounts/${string}/quota`]: Quota;
    [path: `alert-rules/${string}`]: AlertRule;
    [path: `flow-rules/${string}`]: FlowRule;
    [path: `usage/requests/${string}`]: { time: number; policy?: Policy; throttled: Throttling[] };
  }

  /** The answers of the functions whose answers matter. */
  interface Answers {
    getQueue: Queue;
    getQuota: { quota: Quota };
    getTopic: { maximumMessageSize: number };
    listSubscriptions: Page<"subscriptions", Subscription>;
    peek: Page<"messages", Message>;
    send: { messageId: string };
    publish: { messageId: string };
    purgeQueue: Progress;
    redriveDeadLetters: Progress;
    applyForQuota: QuotaApplication;
    reserveQuota: QuotaApplication;
    [other: string]: unknown;
  }
}
