package io.esclusa.trigger;

/** A standing order to push a queue's messages to a URL, as CloudEvents. */
public record Trigger(TriggerName name, TriggerAttributes attributes, long createdAtMillis, long modifiedAtMillis) {}
