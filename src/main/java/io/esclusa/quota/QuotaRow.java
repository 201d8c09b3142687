package io.esclusa.quota;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(schema = "esclusa", name = "quota")
class QuotaRow {
    @Id
    @Column(name = "account_id")
    long accountId;

    int tps;

    @Column(name = "elastic_ceiling")
    double elasticCeiling;

    @Column(name = "self_service_max_tps")
    int selfServiceMaxTps;

    @Column(name = "max_stored_bytes")
    long maxStoredBytes;

    QuotaRow() {}

    QuotaRow(long accountId, Quota quota) {
        this.accountId = accountId;
        this.tps = quota.tps();
        this.elasticCeiling = quota.elasticCeiling();
        this.selfServiceMaxTps = quota.selfServiceMaxTps();
        this.maxStoredBytes = quota.maxStoredBytes();
    }

    Quota toQuota() {
        return new Quota(tps, elasticCeiling, selfServiceMaxTps, maxStoredBytes);
    }
}
