package io.esclusa.flow;

import io.esclusa.error.ApiException;
import io.esclusa.error.Names;
import org.jspecify.annotations.Nullable;

/**
 * What a service's flow rules have in common. A service can have rules without being described by one of these.
 *
 * @param account the owner, to whom alone the rules apply that name no account themselves
 * @param refusal for the rules that have none of their own
 */
public record FlowApplication(
        String name, @Nullable String account, @Nullable Refusal refusal) {
    /** This service itself. */
    public static final String ESCLUSA = "esclusa";

    public FlowApplication {
        Names.checkApplication(name);
        if (account != null && name.equals(ESCLUSA)) {
            throw ApiException.invalid("The application esclusa belongs to no account. Narrow its rules instead.");
        }
    }

    String summary() {
        return (account == null ? "no owner" : "account " + account)
                + (refusal == null ? "" : ", " + refusal.summary());
    }
}
