package io.esclusa.operator;

import io.esclusa.account.AccessKeys;
import io.esclusa.account.Accounts;
import io.esclusa.alert.Alerts;
import io.esclusa.capacity.ClusterView;
import io.esclusa.changes.Changes;
import io.esclusa.consumption.Consumers;
import io.esclusa.flow.FlowRules;
import io.esclusa.quota.Applications;
import io.esclusa.quota.Quotas;
import io.esclusa.token.UrlTokens;
import io.esclusa.topic.Subscriptions;
import io.esclusa.topic.Topics;
import io.esclusa.trigger.Triggers;
import io.esclusa.usage.Figures;

/** What the operator manages. It all runs on a database connection that tenants cannot take. */
public record Operator(
        Accounts accounts,
        AccessKeys keys,
        UrlTokens tokens,
        Quotas quotas,
        Applications applications,
        Consumers consumers,
        FlowRules flow,
        Changes changes,
        ClusterView cluster,
        Figures figures,
        Alerts alerts,
        Topics topics,
        Subscriptions subscriptions,
        Triggers triggers) {}
