package io.esclusa.flow;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(schema = "esclusa", name = "flow_application")
class FlowApplicationRow extends Refusing {
    @Id
    String name;

    @Nullable
    String account;

    FlowApplicationRow() {}

    FlowApplicationRow(FlowApplication application) {
        name = application.name();
        account = application.account();
        keep(application.refusal());
    }

    FlowApplication toApplication() {
        return new FlowApplication(name, account, refusal());
    }
}
