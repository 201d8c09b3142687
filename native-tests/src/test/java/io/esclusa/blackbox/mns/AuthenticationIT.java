package io.esclusa.blackbox.mns;

import static io.esclusa.blackbox.client.MnsClient.message;
import static org.assertj.core.api.Assertions.assertThat;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.MnsSigner;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Unchanged;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuthenticationIT extends Unchanged {
    private final Request send = Request.of("POST", MESSAGES_PATH, message("hi"));

    @Test
    void aMissingSignatureIsRefused() {
        a.endpoint().send(mns.signed(send).without("Authorization")).expectError(400, "MissingAuthorizationHeader");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MNS", "MNS no-colon", "Bearer token", "MNS4-HMAC-SHA256 Credential=key,Signature=00"})
    void aMalformedSignatureIsRefused(String header) {
        a.endpoint()
                .send(mns.signed(send).with("Authorization", header))
                .expectError(400, "InvalidAuthorizationHeader");
    }

    @Test
    void aMissingOrUnreadableDateIsRefused() {
        a.endpoint()
                .send(MnsSigner.sign(mns.signed(send).without("Date"), account))
                .expectError(400, "MissingDateHeader");
        mns.call(send.with("Date", "yesterday")).expectError(400, "InvalidDateHeader");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void aClockMayBeOffByAQuarterOfAnHourAndNoMore(int direction) {
        mns.call(Request.of("GET", QUEUE_PATH).with("Date", inMinutes(14 * direction)))
                .expect(200);
        mns.call(send.with("Date", inMinutes(16 * direction))).expectError(408, "TimeExpired");
    }

    @Test
    void anUnknownKeyAndAWrongSecretAreRefused() {
        a.mns(new Account("", "unknown", account.accessKeySecret())).call(send).expectError(403, "InvalidAccessKeyId");

        Reply reply = a.mns(new Account("", account.accessKeyId(), "wrong")).call(send);

        assertThat(reply.expectError(403, "SignatureDoesNotMatch").body()).doesNotContain(account.accessKeySecret());
    }

    @Test
    void aSignatureFitsOnlyTheRequestThatWasSigned() {
        Request signed = mns.signed(send);

        for (Request changed : List.of(
                new Request("DELETE", signed.target(), signed.headers(), signed.body()),
                new Request("POST", signed.target() + "?x=1", signed.headers(), signed.body()),
                signed.with("x-mns-user-request-id", "added"),
                signed.with("Content-Type", "application/xml"),
                signed.with("Date", inMinutes(1)))) {
            a.endpoint().send(changed).expectError(403, "SignatureDoesNotMatch");
        }
    }

    @Test
    void aWrongV4SignatureIsRefused() {
        String day = Instant.now().toString().substring(0, 10).replace("-", "");
        String header = "MNS4-HMAC-SHA256 Credential=%s/%s/cn-hangzhou/mns/aliyun_v4_request,Signature=%s"
                .formatted(account.accessKeyId(), day, "0".repeat(64));

        a.endpoint().send(mns.signed(send).with("Authorization", header)).expectError(403, "SignatureDoesNotMatch");
    }

    @Test
    void aBodyThatDoesNotMatchItsDigestIsRefused() {
        mns.call(send.with("Content-MD5", "1B2M2Y8AsgTpgAmY7PhCfg==")).expectError(400, "InvalidDigest");
    }

    private static String inMinutes(int minutes) {
        return MnsSigner.httpDate(Instant.now().plus(Duration.ofMinutes(minutes)));
    }
}
