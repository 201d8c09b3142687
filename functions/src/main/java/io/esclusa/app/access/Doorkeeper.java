package io.esclusa.app.access;

import io.esclusa.Engine;
import io.esclusa.app.http.AuthorizationHeader;
import io.esclusa.app.http.BasicKey;
import io.esclusa.app.http.Exchange;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.install.OperatorToken;
import io.esclusa.loop.Loop;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one place that decides what the operator's token opens, and what an account's key may read of the operator's API.
 * Credentials come only in the {@code Authorization} header, which no other site can make a browser send.
 */
@Singleton
public final class Doorkeeper {
    private static final String ACCOUNT_HEADER = "x-esclusa-account";
    /** A consumer is known by its access key, and the operator has none. */
    private static final Set<String> FOR_KEYS_ONLY = Set.of("receive", "batchReceive");

    private final OperatorToken token;
    private final Loop loop;
    private final ReadAllowance allowance = new ReadAllowance();

    Doorkeeper(OperatorToken token, Engine engine) {
        this.token = token;
        loop = engine.loop();
    }

    /** Lets in the operator, or an account that reads its own figures. */
    public void admitToOperatorsApi(Exchange exchange, Runnable next) {
        String owner = presentsKey(exchange) && exchange.request().method().equals(HttpMethod.GET)
                ? OwnFigures.ownerOf(exchange.path(), exchange.request().query())
                : null;
        if (owner == null) {
            requireOperator(exchange);
            next.run();
            return;
        }
        requireKey(exchange, () -> {
            if (!owner.equals(exchange.account())) {
                throw new ApiException(ErrorCode.ACCESS_DENIED, "An access key reads only its own account's figures.");
            }
            allowance.take(owner, loop.millis());
            next.run();
        });
    }

    /** Whether a call of a function is made for an account by someone else. */
    public static boolean namesAnAccount(Exchange exchange) {
        return exchange.request().headers().contains(ACCOUNT_HEADER);
    }

    /** Lets the operator call a function for the account that the request names. */
    public void admitForAccount(Exchange exchange, String function, Runnable next) {
        requireOperator(exchange);
        if (FOR_KEYS_ONLY.contains(function)) {
            throw new ApiException(ErrorCode.ACCESS_DENIED, "Receiving takes an access key. The operator can peek.");
        }
        exchange.actFor(exchange.request().getHeader(ACCOUNT_HEADER), next);
    }

    public static boolean presentsKey(Exchange exchange) {
        return AuthorizationHeader.credentials(authorization(exchange), "Basic") != null;
    }

    public static void requireKey(Exchange exchange, Runnable next) {
        BasicKey key = BasicKey.parse(authorization(exchange));
        exchange.authenticate(key.accessKeyId(), key::verify, next);
    }

    public void requireOperator(Exchange exchange) {
        String presented = AuthorizationHeader.credentials(authorization(exchange), "Bearer");
        if (presented == null || !token.matches(presented)) {
            throw new ApiException(
                    ErrorCode.UNAUTHORIZED, "This needs the header Authorization: Bearer {the operator's token}.");
        }
        exchange.claim().chargeToOperator();
    }

    private static @Nullable String authorization(Exchange exchange) {
        return exchange.request().getHeader(HttpHeaders.AUTHORIZATION);
    }
}
