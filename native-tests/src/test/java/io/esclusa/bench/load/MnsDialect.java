package io.esclusa.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.MnsSigner;
import io.esclusa.blackbox.client.Xml;
import io.esclusa.blackbox.harness.Unchecked;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The MNS API, signed with V2. A request stays valid for 15 minutes after this is made. */
public final class MnsDialect implements OwnDialect {
    private final Account account;
    private final String path;
    private final String date = MnsSigner.httpDate(Instant.now());
    private final Mac mac = Unchecked.get(() -> Mac.getInstance("HmacSHA1"));

    public MnsDialect(Account account, String queue) {
        this.account = account;
        path = MnsClient.messagesOf(queue);
        Unchecked.get(() -> {
            mac.init(new SecretKeySpec(account.accessKeySecret().getBytes(UTF_8), "HmacSHA1"));
            return mac;
        });
    }

    @Override
    public byte[] send(String body, int count, Shape.Kind kind) {
        String message = MnsClient.message(
                body, Xml.tag("DelaySeconds", kind.delaySeconds()), Xml.tag("Priority", kind.priority()));
        return signed("POST", path, count == 1 ? message : Xml.tag("Messages", message.repeat(count)));
    }

    @Override
    public byte[] receive(int max) {
        return signed("GET", max == 1 ? path : path + "?numOfMessages=" + max, "");
    }

    @Override
    public byte[] delete(List<String> handles) {
        return handles.size() == 1
                ? signed("DELETE", path + "?ReceiptHandle=" + handles.get(0), "")
                : signed(
                        "DELETE",
                        path,
                        "<ReceiptHandles><ReceiptHandle>" + String.join("</ReceiptHandle><ReceiptHandle>", handles)
                                + "</ReceiptHandle></ReceiptHandles>");
    }

    @Override
    public byte[] changeVisibility(String handle) {
        return signed("PUT", path + "?ReceiptHandle=" + handle + "&VisibilityTimeout=300", "");
    }

    @Override
    public byte[] other(Other call) {
        return signed(call.method(), call.target(), call.xml());
    }

    @Override
    public List<String> handles(String answer) {
        return Dialect.between(answer, "<ReceiptHandle>", '<');
    }

    /** Not through {@link MnsSigner}, whose generality would cost the measured server its CPU. */
    public byte[] signed(String method, String target, String body) {
        byte[] signature = mac.doFinal(
                (method + "\n\ntext/xml\n" + date + "\nx-mns-version:2015-06-06\n" + target).getBytes(UTF_8));
        String headers =
                "Date: " + date + "\r\nContent-Type: text/xml\r\nx-mns-version: 2015-06-06\r\nAuthorization: MNS "
                        + account.accessKeyId() + ":" + Base64.getEncoder().encodeToString(signature) + "\r\n";
        return Dialect.request(method, target, headers, body);
    }
}
