package io.esclusa.app.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import io.esclusa.error.ApiException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewords Jackson's complaints in the terms of the request, not of Java. */
public final class JsonFaults {
    private static final int MAX_QUOTED_CHARS = 100;

    private static final Pattern UNEXPECTED_MARK = Pattern.compile("Unexpected character \\('(\\p{Punct})'");

    private JsonFaults() {}

    public static ApiException notAnObject() {
        return ApiException.invalid("The request body must be one JSON object.");
    }

    public static ApiException explain(IOException fault) {
        if (!(fault instanceof JsonMappingException mapping)) {
            return malformed(fault);
        }
        String field = pathOf(mapping);
        if (mapping.getCause() instanceof ApiException worded) {
            return worded;
        }
        if (mapping.getCause() instanceof InputCoercionException) {
            return ApiException.invalid(field + " is out of range.");
        }
        if (mapping instanceof UnrecognizedPropertyException unknown) {
            return ApiException.invalid(
                    "Unknown field %s. The fields here are %s.".formatted(field, knownFields(unknown)));
        }
        if (mapping instanceof InvalidNullException) {
            return ApiException.invalid(field + " is required.");
        }
        if (mapping instanceof MismatchedInputException mismatch) {
            return field.isEmpty()
                    ? notAnObject()
                    : ApiException.invalid("%s must be %s.".formatted(field, kindOf(mismatch.getTargetType())));
        }
        return malformed(mapping.getCause() == null ? mapping : mapping.getCause());
    }

    /** The first clause of a complaint. The rest is advice on configuring Jackson, or a bare word that may be a secret. */
    public static String causeOf(JsonProcessingException syntax) {
        String complaint = syntax.getOriginalMessage();
        Matcher mark = UNEXPECTED_MARK.matcher(complaint);
        if (!mark.lookingAt()) {
            return shortened(complaint.split(": | \\(|(?<=Unrecognized token) '", 2)[0]);
        }
        return "Unexpected character " + mark.group(1)
                + switch (mark.group(1)) {
                    case "}", "]" -> " (is there a comma before it?)";
                    case "/", "#" -> " (is it a comment?)";
                    case "'" -> " (strings take double quotes)";
                    default -> "";
                };
    }

    private static ApiException malformed(Throwable fault) {
        if (fault instanceof StreamConstraintsException limit) {
            return ApiException.invalid("The request body is over a limit on JSON: "
                    + limit.getOriginalMessage().replaceFirst(", from `.*`", "") + ".");
        }
        if (fault instanceof JsonProcessingException syntax && syntax.getLocation() != null) {

            JsonLocation place = syntax.getLocation();
            return ApiException.invalid("The request body is not valid JSON at line %d, column %d: %s."
                    .formatted(place.getLineNr(), place.getColumnNr(), causeOf(syntax)));
        }
        return ApiException.invalid("The request body is not valid JSON in UTF-8.");
    }

    private static List<String> knownFields(UnrecognizedPropertyException unknown) {
        Collection<Object> known = unknown.getKnownPropertyIds();
        return known == null
                ? List.of()
                : known.stream().map(Object::toString).sorted().toList();
    }

    private static String pathOf(JsonMappingException fault) {
        StringBuilder path = new StringBuilder();
        for (JsonMappingException.Reference step : fault.getPath()) {
            if (step.getFieldName() == null) {
                path.append('[').append(step.getIndex()).append(']');
            } else {
                path.append(path.isEmpty() ? "" : ".").append(step.getFieldName());
            }
        }
        return shortened(path.toString());
    }

    private static String kindOf(@Nullable Class<?> type) {
        if (type == String.class) {
            return "a string";
        }
        if (type == Boolean.class) {
            return "true or false";
        }
        if (type == Integer.class || type == Long.class) {
            return "a whole number";
        }
        if (type == Double.class) {
            return "a number";
        }
        if (type != null && type.isEnum()) {
            return "one of " + Arrays.toString(type.getEnumConstants());
        }
        return type != null && Collection.class.isAssignableFrom(type) ? "an array" : "an object";
    }

    private static String shortened(String text) {
        return text.length() <= MAX_QUOTED_CHARS ? text : text.substring(0, MAX_QUOTED_CHARS) + "...";
    }
}
