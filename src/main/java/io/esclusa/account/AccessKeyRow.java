package io.esclusa.account;

import io.esclusa.call.Caller;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(schema = "esclusa", name = "access_key")
class AccessKeyRow {
    @Id
    String id;

    @Column(name = "account_id")
    long accountId;

    @Column(name = "sealed_secret")
    byte[] sealedSecret;

    @Column(name = "created_at")
    long createdAt;

    AccessKeyRow() {}

    AccessKeyRow(long accountId, NewKey key, MasterKey masterKey) {
        this.id = key.accessKeyId();
        this.accountId = accountId;
        this.sealedSecret = masterKey.seal(label(id, accountId), key.accessKeySecret());
        this.createdAt = System.currentTimeMillis();
    }

    static String open(MasterKey masterKey, Caller owner, byte[] sealedSecret) {
        String label = label(owner.accessKeyId(), owner.accountId());
        return masterKey
                .open(label, sealedSecret)
                .orElseThrow(() -> new IllegalStateException("The master key does not open " + label));
    }

    private static String label(String id, long accountId) {
        return "access key " + id + " of account " + accountId;
    }
}
