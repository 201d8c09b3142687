package io.esclusa.manifest;

/** Where a thing is. A quota, of which an account has one, has an empty name. */
public record Address(Section section, String name) {

    public static Address ofAccount(String name) {
        return new Section(Kind.ACCOUNT, null).at(name);
    }

    public Kind<?> kind() {
        return section.kind();
    }

    /** What it owns of that kind. */
    public Section its(Kind<?> kind) {
        return new Section(kind, this);
    }

    /** The names from the top down, such as {@code shop/orders}. */
    public String path() {
        Address owner = section.owner();
        return owner == null ? name : owner.path() + (name.isEmpty() ? "" : "/" + name);
    }

    /** The account of something that is in one. */
    Address account() {
        Address owner = section.owner();
        return owner == null ? this : owner.account();
    }

    @Override
    public String toString() {
        return kind().label() + " " + path();
    }
}
