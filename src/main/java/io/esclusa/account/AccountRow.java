package io.esclusa.account;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(schema = "esclusa", name = "account")
class AccountRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    String name;

    @Column(name = "logging_bucket")
    String loggingBucket = "";

    @Column(name = "created_at")
    long createdAt;

    AccountRow() {}

    AccountRow(String name) {
        this.name = name;
        this.createdAt = System.currentTimeMillis();
    }

    Account toAccount() {
        return new Account(id, name, loggingBucket, createdAt);
    }
}
