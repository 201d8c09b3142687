package io.esclusa.message;

import io.esclusa.error.ApiException;
import io.esclusa.error.Range;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a message's properties may be. The SDKs fail a whole receive on a property they cannot read. */
final class PropertyRules {
    private static final Range COUNT = new Range("The number of user properties", 0, 50, "");
    private static final int MAX_VALUE_LENGTH = 4096;
    private static final Pattern NAME = Pattern.compile("(?!\\.)[A-Za-z0-9_.-]{1,256}(?<!\\.)");
    private static final Pattern NUMBER = Pattern.compile("[+-]?+(\\d++(\\.\\d*+)?+|\\.\\d++)([eE][+-]?\\d{1,4})?");
    private static final List<String> SYSTEM_NAMES =
            List.of("traceparent", "tracestate", "baggage", "DLQMessageType", "DLQSourceArn", "DLQOriginMessageId");

    private PropertyRules() {}

    static void checkUser(List<Property> properties) {
        COUNT.check(properties.size());
        checkEach(properties);
    }

    static void checkSystem(List<Property> properties) {
        for (Property property : properties) {
            if (!SYSTEM_NAMES.contains(property.name()) || property.type() != Property.Type.STRING) {
                throw ApiException.invalid("A system property has the Type STRING, and its Name is one of "
                        + String.join(", ", SYSTEM_NAMES) + ".");
            }
        }
        checkEach(properties);
    }

    private static void checkEach(List<Property> properties) {
        if (properties.isEmpty()) {
            return;
        }
        Set<String> names = new HashSet<>();
        for (Property property : properties) {
            if (!NAME.matcher(property.name()).matches()) {
                throw ApiException.invalid("A property's Name has 1 to 256 letters, digits, underscores, hyphens and"
                        + " dots, and no dot at either end.");
            }
            if (!names.add(property.name())) {
                throw ApiException.invalid("The property Name " + property.name() + " is given twice.");
            }
            checkValue("The Value of property " + property.name(), property);
        }
    }

    private static void checkValue(String field, Property property) {
        String value = property.value();
        if (value.codePointCount(0, value.length()) > MAX_VALUE_LENGTH) {
            throw ApiException.invalid(field + " has more than " + MAX_VALUE_LENGTH + " characters.");
        }
        XmlText.check(field, value);
        boolean fitsType =
                switch (property.type()) {
                    case STRING -> true;
                    case NUMBER -> NUMBER.matcher(value).matches();
                    case BOOLEAN -> value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
                    case BINARY -> isBase64(value);
                };
        if (!fitsType) {
            throw ApiException.invalid(field + " is not a " + property.type() + ". A NUMBER is decimal, a BOOLEAN is"
                    + " true or false, and a BINARY is Base64.");
        }
    }

    private static boolean isBase64(String value) {
        try {
            Base64.getDecoder().decode(value);
            return true;
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }
}
