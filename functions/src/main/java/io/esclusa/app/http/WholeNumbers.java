package io.esclusa.app.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.function.Function;

/** JSON has one kind of number, and many programs write 3 as 3.0. Jackson either refuses that, or takes 3.5 for 3 too. */
final class WholeNumbers<N extends Number> extends JsonDeserializer<N> {
    private final Class<N> type;
    private final Function<BigDecimal, N> exactly;

    private WholeNumbers(Class<N> type, Function<BigDecimal, N> exactly) {
        this.type = type;
        this.exactly = exactly;
    }

    static SimpleModule module() {
        return new SimpleModule()
                .addDeserializer(Integer.class, new WholeNumbers<>(Integer.class, BigDecimal::intValueExact))
                .addDeserializer(Long.class, new WholeNumbers<>(Long.class, BigDecimal::longValueExact));
    }

    @Override
    public N deserialize(JsonParser json, DeserializationContext context) throws IOException {
        JsonToken token = json.currentToken();
        try {
            BigDecimal number = token.isNumeric() ? json.getDecimalValue() : null;
            return number == null || number.stripTrailingZeros().scale() > 0
                    ? context.reportInputMismatch(type, "not a whole number")
                    : exactly.apply(number);
        } catch (ArithmeticException | NumberFormatException tooLarge) {
            throw new InputCoercionException(json, "out of range", token, type);
        }
    }
}
