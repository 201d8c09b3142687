package io.esclusa.error;

/** The errors that callers can get, under their MNS names and statuses. Every interface uses these. */
public enum ErrorCode {
    MISSING_AUTHORIZATION_HEADER(400, "MissingAuthorizationHeader"),
    INVALID_AUTHORIZATION_HEADER(400, "InvalidAuthorizationHeader"),
    MISSING_DATE_HEADER(400, "MissingDateHeader"),
    INVALID_DATE_HEADER(400, "InvalidDateHeader"),
    INVALID_DIGEST(400, "InvalidDigest"),
    INVALID_REQUEST_URL(400, "InvalidRequestURL"),
    INVALID_QUERY_STRING(400, "InvalidQueryString"),
    MALFORMED_XML(400, "MalformedXML"),
    INVALID_ARGUMENT(400, "InvalidArgument"),
    MISSING_RECEIPT_HANDLE(400, "MissingReceiptHandle"),
    MISSING_VISIBILITY_TIMEOUT(400, "MissingVisibilityTimeout"),
    RECEIPT_HANDLE_ERROR(400, "ReceiptHandleError"),
    INVALID_QUEUE_NAME(400, "InvalidQueueName"),
    QUEUE_NAME_LENGTH_ERROR(400, "QueueNameLengthError"),
    QUEUE_NUM_EXCEEDED_LIMIT(400, "QueueNumExceededLimit"),
    TOPIC_NAME_INVALID(400, "TopicNameInvalid"),
    TOPIC_NAME_LENGTH_ERROR(400, "TopicNameLengthError"),
    TOPIC_NUM_EXCEEDED_LIMIT(400, "TopicNumExceededLimit"),
    SUBSCRIPTION_NAME_INVALID(400, "SubscriptionNameInvalid"),
    SUBSCRIPTION_NAME_LENGTH_ERROR(400, "SubscriptionNameLengthError"),
    SUBSCRIPTION_NUM_EXCEEDED_LIMIT(400, "SubscriptionNumExceededLimit"),
    ENDPOINT_INVALID(400, "EndpointInvalid"),
    UNAUTHORIZED(401, "Unauthorized"),
    INVALID_ACCESS_KEY_ID(403, "InvalidAccessKeyId"),
    SIGNATURE_DOES_NOT_MATCH(403, "SignatureDoesNotMatch"),
    ACCESS_DENIED(403, "AccessDenied"),
    STORAGE_LIMIT_EXCEEDED(403, "StorageLimitExceeded"),
    APPLICATION_NOT_EXIST(404, "QuotaApplicationNotExist"),
    NOT_FOUND(404, "NotFound"),
    ACCOUNT_NOT_EXIST(404, "AccountNotExist"),
    ACCESS_KEY_NOT_EXIST(404, "AccessKeyNotExist"),
    QUEUE_NOT_EXIST(404, "QueueNotExist"),
    MESSAGE_NOT_EXIST(404, "MessageNotExist"),
    TOPIC_NOT_EXIST(404, "TopicNotExist"),
    SUBSCRIPTION_NOT_EXIST(404, "SubscriptionNotExist"),
    TRIGGER_NOT_EXIST(404, "TriggerNotExist"),
    METHOD_NOT_ALLOWED(405, "MethodNotAllowed"),
    CONSUMER_NOT_EXIST(404, "ConsumerNotExist"),
    TIME_EXPIRED(408, "TimeExpired"),
    QUEUE_ALREADY_EXIST(409, "QueueAlreadyExist"),
    APPLICATION_CLOSED(409, "QuotaApplicationClosed"),
    TOPIC_ALREADY_EXIST(409, "TopicAlreadyExist"),
    SUBSCRIPTION_ALREADY_EXIST(409, "SubscriptionAlreadyExist"),
    TOO_MANY_REQUESTS(429, "TooManyRequests"),
    INTERNAL_ERROR(500, "InternalError"),
    SERVICE_UNAVAILABLE(503, "ServiceUnavailable");

    private final int status;
    private final String wireName;

    ErrorCode(int status, String wireName) {
        this.status = status;
        this.wireName = wireName;
    }

    public int status() {
        return status;
    }

    public String wireName() {
        return wireName;
    }
}
