package io.esclusa.flow;

import io.esclusa.error.Names;
import io.esclusa.shelf.Shelf;
import org.jspecify.annotations.Nullable;

/**
 * A flow rule, as the operator states it.
 *
 * @param dryRun counts what it would refuse, but refuses and delays nothing
 * @param refusal in place of its application's
 */
public record FlowRule(
        String name,
        Target target,
        Threshold threshold,
        boolean enabled,
        boolean dryRun,
        @Nullable Refusal refusal) {

    public FlowRule {
        Names.check("A flow rule's name", name, Shelf.MAX_NAME_LENGTH);
    }

    String summary() {
        return target.summary() + ": " + threshold.summary() + (enabled ? "" : ", switched off")
                + (dryRun ? ", dry run" : "") + (refusal == null ? "" : ", " + refusal.summary());
    }
}
