package io.esclusa.error;

/** The spelling that the names of queues, accounts and the like share. It is safe in URLs, headers and logs. */
public final class Names {
    /** Completes a sentence that starts with the kind of name. */
    public static final String RULE = "consists of letters, digits and hyphens, and does not start with a hyphen.";

    private Names() {}

    public static boolean isWellFormed(String name) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            boolean alphanumeric = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
            if (!alphanumeric && (c != '-' || i == 0)) {
                return false;
            }
        }
        return !name.isEmpty();
    }

    public static void checkAccount(String name) {
        check("An account name", name, 64);
    }

    /** Of an application that flow rules protect. */
    public static void checkApplication(String name) {
        check("An application's name", name, 64);
    }

    /** Refuses a malformed name whose two faults have codes of their own. */
    public static void check(String kind, String name, int maxLength, ErrorCode badLength, ErrorCode badSpelling) {
        if (name.isEmpty() || name.length() > maxLength) {
            throw new ApiException(
                    badLength,
                    "%s has 1 to %d characters, but this one has %d.".formatted(kind, maxLength, name.length()));
        }
        if (!isWellFormed(name)) {
            throw new ApiException(badSpelling, kind + " " + RULE);
        }
    }

    /** Refuses a malformed name; {@code kind} starts the message, as in "An account name". */
    public static void check(String kind, String name, int maxLength) {
        if (name.length() > maxLength || !isWellFormed(name)) {
            throw ApiException.invalid("%s has 1 to %d characters, %s".formatted(kind, maxLength, RULE));
        }
    }
}
