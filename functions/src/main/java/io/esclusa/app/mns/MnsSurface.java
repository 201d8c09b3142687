package io.esclusa.app.mns;

import io.esclusa.app.http.BaseUrl;
import io.esclusa.app.http.Exchange;
import io.esclusa.app.http.Surface;
import io.esclusa.app.mns.signing.ContentMd5;
import io.esclusa.app.mns.signing.HttpDates;
import io.esclusa.app.mns.signing.Signature;
import io.esclusa.app.mns.signing.SignedRequest;
import io.esclusa.app.mns.xml.XmlReader;
import io.esclusa.app.mns.xml.XmlWriter;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.queue.QueueName;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;

/** The MNS API. It checks the signature, serves the message calls itself, and leaves the rest to Quarkus REST. */
@Singleton
class MnsSurface implements Surface {
    private static final CharSequence REQUEST_ID = HttpHeaders.createOptimized("x-mns-request-id");
    private static final CharSequence VERSION_HEADER = HttpHeaders.createOptimized("x-mns-version");
    private static final CharSequence VERSION = HttpHeaders.createOptimized("2015-06-06");
    private static final CharSequence XML = HttpHeaders.createOptimized("text/xml;charset=utf-8");

    private final HttpDates dates = new HttpDates(Clock.systemUTC());
    private final MessageCalls messageCalls;

    MnsSurface(XmlReader xml) {
        messageCalls = new MessageCalls(xml);
    }

    @Override
    public Set<String> roots() {
        return Set.of("", "queues", "topics", "commonbuy");
    }

    @Override
    public void serve(Exchange exchange) {
        SignedRequest request = SignedRequest.of(exchange.request());
        Signature signature = Signature.parse(request.headers().get(HttpHeaders.AUTHORIZATION));
        Instant date = dates.freshDateOf(request);
        exchange.authenticate(signature.accessKeyId(), key -> signature.verify(request, date, key.secret()), () -> {
            ContentMd5.verify(request, exchange.body());
            route(exchange);
        });
    }

    private void route(Exchange exchange) {
        QueueName queue = MessageCalls.queueOf(exchange.path());
        if (queue != null) {
            messageCalls.serve(exchange, queue);
        } else if (exchange.path().equals("/")) {
            // Funqy has claimed the root path.
            exchange.passOnAs(AccountResource.PATH + "?"
                    + Objects.toString(exchange.request().query(), ""));
        } else {
            exchange.passOn();
        }
    }

    @Override
    public void stamp(MultiMap headers, String requestId) {
        headers.set(HttpHeaders.CONTENT_TYPE, XML)
                .set(REQUEST_ID, requestId)
                .set(VERSION_HEADER, VERSION)
                .set(HttpHeaders.DATE, dates.now());
    }

    /** SDKs take a 404 to mean that a queue or a message is missing. */
    @Override
    public ApiException reword(ApiException error) {
        return error.code() == ErrorCode.NOT_FOUND || error.code() == ErrorCode.METHOD_NOT_ALLOWED
                ? new ApiException(ErrorCode.INVALID_REQUEST_URL, error.getMessage())
                : error;
    }

    @Override
    public String errorBody(ApiException error, String requestId, HttpServerRequest request) {
        return new XmlWriter("Error")
                .text("Code", error.code().wireName())
                .text("Message", error.getMessage())
                .text("RequestId", requestId)
                .text("HostId", BaseUrl.of(request))
                .finish();
    }
}
