package io.esclusa.app.mns.signing;

import static io.esclusa.app.http.Refused.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.app.http.Garbling;
import io.esclusa.error.ErrorCode;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The signatures are those that real SDKs made for these requests. */
class SignatureTest {
    private static final String SECRET = "testSecret0123456789";
    private static final String MESSAGES = "/queues/orders/messages";
    private static final String JAVA_TYPE = "content-type: text/xml;charset=UTF-8";
    private static final String JAVA_DATE = "Date: Sat, 02 Jan 2027 06:43:36 GMT";
    private static final String NODE_MD5 = "ZDg5MjIyY2RlNmQxMDY4YTNmNmZhYjMzNDVlMzBhMmU=";
    private static final byte[] NODE_BODY = ("<?xml version=\"1.0\" encoding=\"UTF-8\"?><Message"
                    + " xmlns=\"http://mns.aliyuncs.com/doc/v1/\"><MessageBody>hello</MessageBody></Message>")
            .getBytes(UTF_8);

    private final HttpDates dates = new HttpDates(Clock.fixed(Instant.parse("2027-01-02T06:44:00Z"), ZoneOffset.UTC));

    record Example(String authorization, SignedRequest request) {}

    static List<Example> examples() {
        return List.of(
                new Example(
                        "MNS testKeyId:R4KENAFWGJX1lgWV80h8tv9RhpE=",
                        request("DELETE", MESSAGES, "ReceiptHandle=1-a+b/c=", JAVA_TYPE, JAVA_DATE)),
                new Example(
                        "MNS testKeyId:sW53pggi6vEpxv9Pqv0Ww4/YNJY=",
                        request(
                                "GET",
                                "/queues",
                                null,
                                JAVA_TYPE,
                                JAVA_DATE,
                                "X-MNS-With-Meta: true",
                                "x-mns-ret-number: 10",
                                "x-mns-prefix: or")),
                new Example(
                        "MNS testKeyId:BPw9fIVqFMr+ANiE9YQmllv8Ug4=",
                        request(
                                "POST",
                                MESSAGES,
                                null,
                                "Content-MD5: " + NODE_MD5,
                                "Content-Type: text/xml",
                                "x-mns-date: Sat, 02 Jan 2027 06:43:44 GMT")),
                new Example(
                        "MNS4-HMAC-SHA256 Credential=testKeyId/20270102/cn-hangzhou/mns/aliyun_v4_request,"
                                + "Signature=2d77a0804f465c58e4763437e553be97be12113d5cb9567a1a456f12934f03fe",
                        request(
                                "GET",
                                MESSAGES,
                                "numOfMessages=16&waitseconds=10",
                                JAVA_TYPE,
                                "Date: Sat, 02 Jan 2027 06:43:43 GMT")));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void theSignatureOfAnSdkIsReproduced(Example example) {
        Signature signature = Signature.parse(example.authorization());
        SignedRequest request = example.request();

        assertThat(signature.accessKeyId()).isEqualTo("testKeyId");
        assertThat(signature.expected(request, dates.freshDateOf(request), SECRET))
                .isEqualTo(signature.claimed());
    }

    @ParameterizedTest
    @MethodSource("examples")
    void itFitsNoOtherSecretAndNoOtherRequest(Example example) {
        SignedRequest signed = example.request();
        SignedRequest otherQueue = new SignedRequest(signed.method(), "/queues/x", signed.query(), signed.headers());
        SignedRequest otherQuery = new SignedRequest(signed.method(), signed.path(), "a=b", signed.headers());

        assertMismatch(() -> verify(example.authorization(), signed, "another secret"));
        assertMismatch(() -> verify(example.authorization(), otherQueue, SECRET));
        assertMismatch(() -> verify(example.authorization(), otherQuery, SECRET));
        signed.headers().add("x-mns-consumer-id", "");
        assertMismatch(() -> verify(example.authorization(), signed, SECRET));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void noAuthorizationHeaderCrashesTheCheck(Example example) {
        Garbling.textNeverCrashes(example.authorization(), header -> verify(header, example.request(), SECRET));
    }

    @ParameterizedTest
    @CsvSource({"06:29:00, 06:28:59", "06:59:00, 06:59:01"})
    void aDateMayBeOffByFifteenMinutesAndNotASecondMore(String lastGood, String firstBad) {
        assertThat(dateOf("Sat, 02 Jan 2027 " + lastGood + " GMT")).hasToString("2027-01-02T" + lastGood + "Z");
        assertRefused(
                ErrorCode.TIME_EXPIRED,
                "Sat, 02 Jan 2027 06:44:00 GMT",
                () -> dateOf("Sat, 02 Jan 2027 " + firstBad + " GMT"));
    }

    @Test
    void noDateCrashesTheCheck() {
        Garbling.textNeverCrashes("Sat, 02 Jan 2027 06:43:36 GMT", this::dateOf);
    }

    @ParameterizedTest
    @ValueSource(strings = {NODE_MD5, "2JIizebRBoo/b6szReMKLg==", "D89222CDE6D1068A3F6FAB3345E30A2E"})
    void aDigestInAnyFormFitsItsBodyAlone(String digest) {
        ContentMd5.verify(withRawHeader("Content-MD5", digest), NODE_BODY);

        assertRefused(
                ErrorCode.INVALID_DIGEST,
                "MD5 of the body",
                () -> ContentMd5.verify(withRawHeader("Content-MD5", digest), new byte[0]));
        Garbling.textNeverCrashes(digest, text -> ContentMd5.verify(withRawHeader("Content-MD5", text), NODE_BODY));
    }

    private void verify(String authorization, SignedRequest request, String secret) {
        Signature.parse(authorization).verify(request, dates.freshDateOf(request), secret);
    }

    private Instant dateOf(String text) {
        return dates.freshDateOf(withRawHeader("Date", text));
    }

    private static void assertMismatch(Runnable check) {
        assertRefused(ErrorCode.SIGNATURE_DOES_NOT_MATCH, "does not match", check::run);
    }

    private static SignedRequest withRawHeader(String name, String value) {
        return new SignedRequest(
                "GET", "/", null, MultiMap.caseInsensitiveMultiMap().add(name, value));
    }

    private static SignedRequest request(String method, String path, String query, String... headerLines) {
        MultiMap headers = HttpHeaders.headers().add("x-mns-version", "2015-06-06");
        for (String line : headerLines) {
            String[] header = line.split(": ", 2);
            headers.add(header[0], header[1]);
        }
        return new SignedRequest(method, path, query, headers);
    }
}
