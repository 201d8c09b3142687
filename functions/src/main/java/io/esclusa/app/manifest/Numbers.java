package io.esclusa.app.manifest;

import java.math.BigDecimal;

/** Numbers as people write them in a manifest. */
public final class Numbers {
    private Numbers() {}

    /** With no exponent, and no fraction that is zero. */
    public static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
