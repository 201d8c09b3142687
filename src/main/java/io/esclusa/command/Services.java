package io.esclusa.command;

import io.esclusa.account.Accounts;
import io.esclusa.flow.FlowGate;
import io.esclusa.maintain.Maintenance;
import io.esclusa.push.Pushing;
import io.esclusa.queue.Queues;
import io.esclusa.quota.Applications;
import io.esclusa.quota.Quotas;
import io.esclusa.receive.Receiving;
import io.esclusa.store.Census;
import io.esclusa.store.Clearing;
import io.esclusa.store.Deleting;
import io.esclusa.store.Sending;
import io.esclusa.store.Visibility;
import io.esclusa.topic.Publishing;
import io.esclusa.topic.Subscriptions;
import io.esclusa.topic.Topics;
import io.esclusa.trigger.Triggers;

/** What commands act on. */
public record Services(
        Accounts accounts,
        Quotas quotas,
        Applications applications,
        Queues queues,
        Census census,
        Sending sending,
        Receiving receiving,
        Deleting deleting,
        Visibility visibility,
        Clearing clearing,
        FlowGate flow,
        Topics topics,
        Subscriptions subscriptions,
        Publishing publishing,
        Triggers triggers,
        Pushing pushing,
        Maintenance maintenance) {}
