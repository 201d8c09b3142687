package io.esclusa.app.push;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.app.mns.signing.HttpDates;
import io.esclusa.app.mns.signing.SignedRequest;
import io.esclusa.outbound.TargetUrl;
import io.esclusa.push.Parcel;
import io.esclusa.push.SigningKey;
import io.esclusa.throttle.RequestIds;
import io.esclusa.topic.ContentFormat;
import io.esclusa.topic.Notification;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.Signature;
import java.time.Clock;
import java.util.Base64;
import java.util.HexFormat;

/** A topic's message as MNS pushes it. Any thread may call this. */
final class SignedNotices {
    private final HttpDates dates = new HttpDates(Clock.systemUTC());
    private final String certificateUrl;

    SignedNotices(String certificateUrl) {
        this.certificateUrl = certificateUrl;
    }

    GuardedClient.Post encode(TargetUrl url, Parcel.Notice notice, SigningKey key) throws GeneralSecurityException {
        Notification message = notice.notification();
        byte[] body = message.render(notice.format()).getBytes(UTF_8);
        String md5 = HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(body));
        // Receivers built from the SDKs' samples need these very spellings.
        MultiMap headers = HttpHeaders.headers()
                .set("Content-Type", contentType(notice.format()))
                .set("Content-md5", base64(md5.getBytes(UTF_8)))
                .set("Date", dates.now())
                .set("User-Agent", "Esclusa")
                .set("x-mns-version", "2015-06-06")
                .set("x-mns-request-id", RequestIds.next())
                .set("x-mns-signing-cert-url", base64(certificateUrl.getBytes(UTF_8)))
                .set("x-mns-message-id", message.messageId())
                .set("x-mns-topic-owner", Long.toString(message.accountId()))
                .set("x-mns-topic-name", message.topic())
                .set("x-mns-subscriber", Long.toString(message.accountId()))
                .set("x-mns-subscription-name", message.subscription())
                .set("x-mns-publish-time", Long.toString(message.publishTime()));
        String tag = message.tag().orNull();
        if (tag != null) {
            // Netty writes each character of a header as one byte, so this puts UTF-8 on the wire.
            headers.set("x-mns-message-tag", new String(tag.getBytes(UTF_8), ISO_8859_1));
        }
        String target = url.target("/notifications");
        Signature signer = Signature.getInstance("SHA1withRSA");
        signer.initSign(key.privateKey());
        signer.update(
                new SignedRequest("POST", target, null, headers).stringToSign().getBytes(ISO_8859_1));
        return new GuardedClient.Post(target, headers.set("Authorization", base64(signer.sign())), Buffer.buffer(body));
    }

    private static String contentType(ContentFormat format) {
        return switch (format) {
            case XML -> "text/xml;charset=utf-8";
            case JSON -> "application/json;charset=utf-8";
            case SIMPLIFIED -> "text/plain;charset=utf-8";
        };
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
