package io.esclusa.app.admin;

import io.esclusa.app.http.AuthorizationHeader;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Surface;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.install.OperatorToken;
import io.vertx.core.http.HttpHeaders;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The operator's API, and the endpoints of Quarkus under {@code /q}. All but a few need the operator's token. */
@Singleton
class OperatorSurface implements Surface {
    /** A platform probes health without credentials, and the API's description is no secret. */
    private static final Pattern PUBLIC = Pattern.compile("/q/(health(/[a-z]*)?|openapi(\\.json|\\.ya?ml)?)");

    private final OperatorToken token;

    OperatorSurface(OperatorToken token) {
        this.token = token;
    }

    @Override
    public Set<String> roots() {
        return Set.of("admin", "q");
    }

    @Override
    public void serve(Exchange exchange) {
        if (!PUBLIC.matcher(exchange.path()).matches()) {
            authenticate(exchange.request().getHeader(HttpHeaders.AUTHORIZATION));
        }
        exchange.presentAsJson();
        exchange.passOn();
    }

    private void authenticate(@Nullable String header) {
        String presented = AuthorizationHeader.credentials(header, "Bearer");
        if (presented == null || !token.matches(presented)) {
            throw new ApiException(
                    ErrorCode.UNAUTHORIZED, "This needs the header Authorization: Bearer {the operator's token}.");
        }
    }
}
