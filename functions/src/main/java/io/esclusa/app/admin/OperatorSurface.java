package io.esclusa.app.admin;

import io.esclusa.app.access.Doorkeeper;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Surface;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.regex.Pattern;

/** The operator's API, and the endpoints of Quarkus under {@code /q}. All but a few need the operator's token. */
@Singleton
class OperatorSurface implements Surface {
    /** A platform probes health without credentials, and the API's description is no secret. */
    private static final Pattern PUBLIC = Pattern.compile("/q/(health(/[a-z]*)?|openapi(\\.json|\\.ya?ml)?)");

    private final Doorkeeper doorkeeper;

    OperatorSurface(Doorkeeper doorkeeper) {
        this.doorkeeper = doorkeeper;
    }

    @Override
    public Set<String> roots() {
        return Set.of("admin", "q");
    }

    @Override
    public void serve(Exchange exchange) {
        Runnable passOn = () -> {
            exchange.presentAsJson();
            exchange.passOn();
        };
        if (PUBLIC.matcher(exchange.path()).matches()) {
            passOn.run();
        } else {
            doorkeeper.admitToOperatorsApi(exchange, passOn);
        }
    }
}
