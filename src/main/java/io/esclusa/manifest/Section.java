package io.esclusa.manifest;

import org.jspecify.annotations.Nullable;

/** The things of one kind that one thing owns, such as an account's queues. Accounts and rules have no owner. */
public record Section(Kind<?> kind, @Nullable Address owner) {

    public Address at(String name) {
        return new Address(this, name);
    }
}
