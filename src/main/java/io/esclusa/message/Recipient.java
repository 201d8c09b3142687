package io.esclusa.message;

/** Who receives: an access key, and the id that the client gave itself, or an empty one. */
public record Recipient(String accessKeyId, String consumerId) {

    /** The stored form. A key id has no slash in it. */
    public String label() {
        return accessKeyId + "/" + consumerId;
    }
}
