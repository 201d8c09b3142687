package io.esclusa.store;

import io.esclusa.account.MasterKey;
import io.esclusa.error.ApiException;
import io.esclusa.error.ErrorCode;
import io.esclusa.queue.Queue;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Base64;
import javax.crypto.Mac;

/**
 * Receipts as clients see them: 32 characters of URL-safe Base64, which no SDK needs to escape. A MAC over the receipt
 * and the queue's id makes a handle impossible to guess, and worthless in any other queue.
 */
public final class ReceiptHandles {
    private static final int RECEIPT_BYTES = 14;
    private static final int HANDLE_BYTES = 24;

    private final Mac mac;

    public ReceiptHandles(MasterKey masterKey) {
        mac = masterKey.mac("receipts");
    }

    public String write(Queue queue, Receipt receipt) {
        return Base64.getUrlEncoder().encodeToString(signed(queue, receipt));
    }

    /** Refuses a handle that does not parse, or that this queue never issued. */
    Receipt read(Queue queue, String handle) {
        byte[] bytes = decode(handle.strip());
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Receipt receipt = new Receipt(in.getLong(), in.get(), in.getInt(), in.get());
        if (!MessageDigest.isEqual(bytes, signed(queue, receipt))) {
            throw noSuchDelivery();
        }
        return receipt;
    }

    static ApiException noSuchDelivery() {
        return new ApiException(
                ErrorCode.MESSAGE_NOT_EXIST,
                "The receipt handle is not valid in this queue: the message was deleted, or its visibility timeout ended.");
    }

    private byte[] signed(Queue queue, Receipt receipt) {
        ByteBuffer out = ByteBuffer.allocate(HANDLE_BYTES)
                .putLong(receipt.payloadId())
                .put((byte) receipt.slot())
                .putInt(receipt.dequeueCount())
                .put((byte) receipt.renewals())
                .putLong(queue.id());
        // The queue's id is signed but not shown: the MAC takes its place.
        byte[] tag = mac.doFinal(out.array());
        return out.put(RECEIPT_BYTES, tag, 0, HANDLE_BYTES - RECEIPT_BYTES).array();
    }

    private static byte[] decode(String handle) {
        try {
            byte[] bytes = Base64.getUrlDecoder().decode(handle);
            if (bytes.length == HANDLE_BYTES) {
                return bytes;
            }
        } catch (IllegalArgumentException notBase64) {
            // Refused below, like one of the wrong length.
        }
        throw new ApiException(
                ErrorCode.RECEIPT_HANDLE_ERROR, "The receipt handle is malformed. Pass it exactly as it was received.");
    }
}
