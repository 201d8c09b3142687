package io.esclusa.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "send", description = "Send a message, and write its id.")
final class Send extends ClientCommand {
    /** Well over what the server takes, so that it is the one to name the limit. */
    private static final int MAX_INPUT_BYTES = 128 << 10;

    private static final char UNDECODED = 0xFFFD;

    @Parameters(index = "0", paramLabel = "QUEUE")
    String queue = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "BODY", description = "Without it, all of standard input.")
    @Nullable
    String body;

    @Option(names = "--delay", paramLabel = "SECONDS", description = "How long until it can be received.")
    @Nullable
    Integer delaySeconds;

    @Option(names = "--priority", paramLabel = "N", description = "From 1, the highest, to 16.")
    @Nullable
    Integer priority;

    @Override
    Exit run() {
        if (body != null && body.indexOf(UNDECODED) >= 0) {
            throw new Failure(
                    Exit.MISTAKE, "BODY is not in the locale's encoding. Give it on standard input, in UTF-8.");
        }
        JsonNode sent = new Server()
                .function(
                        "send",
                        Wire.object()
                                .put("queue", queue)
                                .put("body", body == null ? standardInput() : body)
                                .put("delaySeconds", delaySeconds)
                                .put("priority", priority));
        return show(sent, () -> out.line(sent.path("messageId").asText()));
    }

    private static String standardInput() {
        try {
            byte[] input = System.in.readNBytes(MAX_INPUT_BYTES + 1);
            if (input.length > MAX_INPUT_BYTES) {
                throw new Failure(Exit.MISTAKE, "Standard input is longer than a message can be.");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(input)).toString();
        } catch (CharacterCodingException notText) {
            throw new Failure(Exit.MISTAKE, "A body is text in UTF-8. Encode other data, for instance with base64.");
        } catch (IOException unreadable) {
            throw new Failure(Exit.FAILED, "Standard input cannot be read: " + unreadable);
        }
    }
}
