package io.esclusa.app.push;

import io.esclusa.outbound.TargetUrl;
import io.esclusa.push.Transport;
import io.smallrye.faulttolerance.api.TypedGuard;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import jakarta.enterprise.util.TypeLiteral;
import java.net.InetAddress;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.eclipse.microprofile.faulttolerance.exceptions.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Posts to URLs that accounts choose. It connects to the very address that the guard allowed, follows no redirect,
 * uses no proxy, and reads only so much of an answer. Any thread may call it.
 */
public final class GuardedClient {
    private static final int MAX_ANSWER_BYTES = 64 * 1024;
    /** The core bounds the pushes. A slow path must not keep connections from another on the same host. */
    private static final int MAX_CONNECTIONS_PER_HOST = 4096;
    /** Below the 5 s after which common servers close an idle connection. */
    private static final int KEEP_ALIVE_SECONDS = 4;

    private static final int CONNECT_MILLIS = 10_000;
    private static final Pattern SECONDS = Pattern.compile("\\d{1,18}");

    private final Context context;
    private final Resolver resolver;
    private final HttpClient http;
    private final Map<Integer, TypedGuard<CompletionStage<Transport.Answer>>> timeouts = new ConcurrentHashMap<>();

    /** What is posted; {@code target} is the path and the query. */
    public record Post(String target, MultiMap headers, Buffer body) {}

    /** Its connections live on the context. */
    GuardedClient(Context context, Resolver resolver) {
        this.context = context;
        this.resolver = resolver;
        http = context.owner()
                .createHttpClient(
                        new HttpClientOptions()
                                .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                                .setConnectTimeout(CONNECT_MILLIS),
                        new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS_PER_HOST));
    }

    /** The timeout covers everything: making the post, the name's look-up, and the answer to its end. */
    public Future<Transport.Answer> post(TargetUrl url, int timeoutSeconds, Future<Post> post) {
        Attempt attempt = new Attempt(url);
        CompletionStage<Transport.Answer> guarded =
                timeouts.computeIfAbsent(timeoutSeconds, GuardedClient::timeout).get(() -> attempt.start(post));
        return Future.fromCompletionStage(guarded, context).recover(failure -> {
            attempt.abandon();
            return failure instanceof TimeoutException
                    ? Future.failedFuture("It did not answer within " + timeoutSeconds + " s.")
                    : Future.failedFuture(failure);
        });
    }

    private static TypedGuard<CompletionStage<Transport.Answer>> timeout(int seconds) {
        return TypedGuard.create(new TypeLiteral<CompletionStage<Transport.Answer>>() {})
                .withTimeout()
                .duration(seconds, ChronoUnit.SECONDS)
                .done()
                .build();
    }

    /** {@code Retry-After} holds seconds or a date. */
    static @Nullable Long secondsToWait(@Nullable String retryAfter, Instant now) {
        String text = retryAfter == null ? "" : retryAfter.strip();
        try {
            return SECONDS.matcher(text).matches()
                    ? Long.parseLong(text)
                    : DateTimeFormatter.RFC_1123_DATE_TIME
                                    .parse(text, Instant::from)
                                    .getEpochSecond()
                            - now.getEpochSecond();
        } catch (DateTimeException unreadable) {
            return null;
        }
    }

    /** One request. Its state lives on the client's context. */
    private final class Attempt {
        private final TargetUrl url;
        private final Promise<Transport.Answer> answer = Promise.promise();
        private @Nullable HttpClientRequest request;
        private boolean abandoned;
        private long answerBytes;

        Attempt(TargetUrl url) {
            this.url = url;
        }

        CompletionStage<Transport.Answer> start(Future<Post> post) {
            Future<InetAddress> address = resolver.allowedAddressOf(url.host());
            Future.all(address, post)
                    .onFailure(answer::tryFail)
                    .onSuccess(ready -> context.runOnContext(now -> connect(address.result(), post.result())));
            return answer.future().toCompletionStage();
        }

        void abandon() {
            abandoned = true;
            if (request != null) {
                request.reset();
            }
        }

        private void connect(InetAddress address, Post post) {
            // The host names the server in the Host header and in TLS. It is not looked up again.
            RequestOptions options = new RequestOptions()
                    .setMethod(HttpMethod.POST)
                    .setServer(SocketAddress.inetSocketAddress(url.port(), address.getHostAddress()))
                    .setHost(url.uri().getHost())
                    .setPort(url.port())
                    .setSsl(url.secure())
                    .setURI(post.target())
                    .setHeaders(post.headers())
                    .setFollowRedirects(false);
            if (!abandoned) {
                http.request(options).onComplete(opened -> send(opened, post.body()), answer::tryFail);
            }
        }

        private void send(HttpClientRequest opened, Buffer body) {
            request = opened.exceptionHandler(answer::tryFail);
            if (abandoned) {
                opened.reset();
            } else {
                opened.send(body).onComplete(response -> read(opened, response), answer::tryFail);
            }
        }

        /** The body means nothing here. Reading it to its end keeps the connection usable. */
        private void read(HttpClientRequest sent, HttpClientResponse response) {
            Transport.Answer head = new Transport.Answer(
                    response.statusCode(), secondsToWait(response.getHeader(HttpHeaders.RETRY_AFTER), Instant.now()));
            response.exceptionHandler(cutShort -> answer.tryComplete(head))
                    .endHandler(end -> answer.tryComplete(head))
                    .handler(chunk -> {
                        answerBytes += chunk.length();
                        if (answerBytes > MAX_ANSWER_BYTES && answer.tryComplete(head)) {
                            sent.reset();
                        }
                    });
        }
    }
}
