package io.esclusa.call;

/** What a call does. Flow rules and metrics know an operation by its interface name. */
public enum Operation {
    CREATE_QUEUE("CreateQueue"),
    SET_QUEUE_ATTRIBUTES("SetQueueAttributes"),
    GET_QUEUE_ATTRIBUTES("GetQueueAttributes"),
    DELETE_QUEUE("DeleteQueue"),
    LIST_QUEUE("ListQueue"),
    PURGE_QUEUE("PurgeQueue"),
    REDRIVE_DEAD_LETTERS("RedriveDeadLetters"),
    SEND_MESSAGE("SendMessage"),
    BATCH_SEND_MESSAGE("BatchSendMessage"),
    RECEIVE_MESSAGE("ReceiveMessage"),
    BATCH_RECEIVE_MESSAGE("BatchReceiveMessage"),
    PEEK_MESSAGE("PeekMessage"),
    BATCH_PEEK_MESSAGE("BatchPeekMessage"),
    DELETE_MESSAGE("DeleteMessage"),
    BATCH_DELETE_MESSAGE("BatchDeleteMessage"),
    CHANGE_MESSAGE_VISIBILITY("ChangeMessageVisibility"),
    CREATE_TOPIC("CreateTopic"),
    SET_TOPIC_ATTRIBUTES("SetTopicAttributes"),
    GET_TOPIC_ATTRIBUTES("GetTopicAttributes"),
    DELETE_TOPIC("DeleteTopic"),
    LIST_TOPIC("ListTopic"),
    SUBSCRIBE("Subscribe"),
    SET_SUBSCRIPTION_ATTRIBUTES("SetSubscriptionAttributes"),
    GET_SUBSCRIPTION_ATTRIBUTES("GetSubscriptionAttributes"),
    UNSUBSCRIBE("Unsubscribe"),
    LIST_SUBSCRIPTION_BY_TOPIC("ListSubscriptionByTopic"),
    PUBLISH_MESSAGE("PublishMessage"),
    PUT_TRIGGER("PutTrigger"),
    GET_TRIGGER("GetTrigger"),
    DELETE_TRIGGER("DeleteTrigger"),
    LIST_TRIGGER("ListTrigger"),
    GET_ACCOUNT_ATTRIBUTES("GetAccountAttributes"),
    SET_ACCOUNT_ATTRIBUTES("SetAccountAttributes"),
    GET_QUOTA("GetQuota"),
    APPLY_FOR_QUOTA("ApplyForQuota"),
    LIST_QUOTA_APPLICATIONS("ListQuotaApplications"),
    WITHDRAW_QUOTA_APPLICATION("WithdrawQuotaApplication"),
    OPEN_SERVICE("OpenService"),
    ADMIT("Admit"),
    MAINTAIN("Maintain");

    private final String interfaceName;

    Operation(String interfaceName) {
        this.interfaceName = interfaceName;
    }

    public String interfaceName() {
        return interfaceName;
    }

    /** Whether it is a way out of being over the quota. */
    public boolean concernsQuota() {
        return this == GET_QUOTA
                || this == APPLY_FOR_QUOTA
                || this == LIST_QUOTA_APPLICATIONS
                || this == WITHDRAW_QUOTA_APPLICATION;
    }

    /** Whether the resource that it names is a topic, and not a queue. */
    public boolean addressesTopic() {
        return switch (this) {
            case CREATE_TOPIC,
                    SET_TOPIC_ATTRIBUTES,
                    GET_TOPIC_ATTRIBUTES,
                    DELETE_TOPIC,
                    SUBSCRIBE,
                    SET_SUBSCRIPTION_ATTRIBUTES,
                    GET_SUBSCRIPTION_ATTRIBUTES,
                    UNSUBSCRIBE,
                    LIST_SUBSCRIPTION_BY_TOPIC,
                    PUBLISH_MESSAGE -> true;
            default -> false;
        };
    }

    /** Whether it finishes work already handed out. Refusing such a call turns overload into redelivery. */
    public boolean settles() {
        return this == DELETE_MESSAGE || this == BATCH_DELETE_MESSAGE || this == CHANGE_MESSAGE_VISIBILITY;
    }
}
