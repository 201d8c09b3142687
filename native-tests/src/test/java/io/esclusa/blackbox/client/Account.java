package io.esclusa.blackbox.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** An account, and one of its access keys. */
public record Account(String name, String accessKeyId, String accessKeySecret) {
    /** The {@code Authorization} header of the functions. */
    public String basicAuthorization() {
        return "Basic " + Base64.getEncoder().encodeToString((accessKeyId + ":" + accessKeySecret).getBytes(UTF_8));
    }
}
