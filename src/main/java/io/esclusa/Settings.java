package io.esclusa;

import io.esclusa.call.ClientSettings;
import io.esclusa.capacity.CapacitySettings;
import io.esclusa.consumption.ConsumptionSettings;
import io.esclusa.flow.FlowSettings;
import io.esclusa.hold.HoldSettings;
import io.esclusa.maintain.MaintenanceSettings;
import io.esclusa.outbound.PushSettings;
import io.esclusa.queue.QueueSettings;
import io.esclusa.quota.QuotaSettings;
import io.esclusa.receive.PollSettings;
import io.esclusa.topic.TopicSettings;
import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.util.Optional;

/** The core's settings. Each is the variable {@code ESCLUSA_<GROUP>_<NAME>}, and docs/settings.md lists them. */
@ConfigMapping(prefix = "esclusa")
public interface Settings {
    ClientSettings client();

    QueueSettings queue();

    PollSettings poll();

    QuotaSettings quota();

    CapacitySettings capacity();

    FlowSettings flow();

    HoldSettings hold();

    ConsumptionSettings consumption();

    MaintenanceSettings maintenance();

    TopicSettings topic();

    PushSettings push();

    /** The server's address for others, where there is no request to take it from. */
    Optional<URI> publicUrl();
}
