package io.esclusa.bench;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.Link;
import io.esclusa.blackbox.client.Load;
import io.esclusa.blackbox.client.MnsClient;
import io.esclusa.blackbox.client.Reply;
import io.esclusa.blackbox.client.Request;
import io.esclusa.blackbox.harness.Database;
import io.esclusa.blackbox.harness.Instance;
import io.esclusa.blackbox.harness.Launch;
import io.esclusa.blackbox.harness.Product;
import io.esclusa.blackbox.harness.Wait;
import io.vertx.core.Future;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** Resident memory with default settings, idle and under full load. It reads /proc, so it needs Linux. */
public final class Memory {
    private static final int CONNECTIONS = 128;
    private static final Duration IDLE = Duration.ofSeconds(5);
    private static final Duration LOAD = Duration.ofSeconds(10);

    private Memory() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Launch launch = Launch.on(Database.fresh());
        try (Instance server = launch.start()) {
            reportIdle(server, "after the first start, which migrates");
            Account account = server.operator().newAccount();
            server.operator().capQuota(account, 1_000_000);
            server.mns(account).createQueue("q");
            server.restart();
            MnsClient mns = server.mns(account);
            reportIdle(server, "after a later start");

            for (int bodyBytes : new int[] {256, 60_000}) {
                long lives = runWholeLives(mns, bodyBytes);
                System.out.printf(
                        "%s at %d connections, bodies of %d bytes, %d whole lives a second: peak %d MiB%n",
                        Product.form(), CONNECTIONS, bodyBytes, lives / LOAD.toSeconds(), mebibytes(server, "VmHWM"));
            }
        }
        System.exit(0);
    }

    private static void reportIdle(Instance server, String when) throws IOException, InterruptedException {
        Thread.sleep(IDLE.toMillis());
        System.out.printf(
                "%s idle %s: %d MiB, of which %d are mapped files%n",
                Product.form(), when, mebibytes(server, "VmRSS"), mebibytes(server, "RssFile"));
    }

    /** Each connection sends, receives and deletes, as fast as it is answered. */
    private static long runWholeLives(MnsClient mns, int bodyBytes) {
        Request send = mns.sendRequest("q", "x".repeat(bodyBytes));
        Request receive = mns.receiveRequest("q", 10);
        LongAdder lives = new LongAdder();
        try (Load load = new Load(CONNECTIONS, mns.endpoint())) {
            Wait.of(load.runFor(
                    LOAD,
                    link -> link.sendAsync(send)
                            .compose(sent -> succeeded(sent, link, receive))
                            .compose(received -> succeeded(received, link, deletion(mns, received.body())))
                            .andThen(deleted -> lives.increment())));
        }
        return lives.sum();
    }

    private static Future<Reply> succeeded(Reply previous, Link link, Request next) {
        return previous.status() < 300 ? link.sendAsync(next) : Future.failedFuture(previous.toString());
    }

    /** Parsing the XML would make the client the bottleneck. */
    private static Request deletion(MnsClient mns, String message) {
        String handle = message.substring(
                message.indexOf("<ReceiptHandle>") + "<ReceiptHandle>".length(), message.indexOf("</ReceiptHandle>"));
        return mns.signed(Request.of("DELETE", MnsClient.messagesOf("q") + "?ReceiptHandle=" + handle));
    }

    private static long mebibytes(Instance server, String field) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(server.pid()), "status")).stream()
                .filter(line -> line.startsWith(field + ":"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .findFirst()
                .orElseThrow();
    }
}
