package io.esclusa.token;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(schema = "esclusa", name = "url_token")
class UrlTokenRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    long id;

    @Column(name = "account_id")
    long accountId;

    String name;
    String function;
    String target;
    String digest;

    @Column(name = "created_at")
    long createdAt;

    UrlTokenRow() {}

    UrlTokenRow(long accountId, String name, Scope scope, String digest) {
        this.accountId = accountId;
        this.name = name;
        this.function = scope.function();
        this.target = scope.target();
        this.digest = digest;
        this.createdAt = System.currentTimeMillis();
    }

    Scope scope() {
        return new Scope(function, target);
    }

    UrlToken toToken(@Nullable TokenSecret generated) {
        return new UrlToken(name, scope(), createdAt, generated);
    }
}
