package io.esclusa.app.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esclusa.app.admin.FlowRulesResource;
import io.esclusa.app.admin.QuotaResource;
import io.esclusa.app.fn.QueueFunctions;
import io.esclusa.app.fn.QuotaFunctions;
import io.esclusa.app.fn.ReceiveFunctions;
import io.esclusa.app.fn.SettleFunctions;
import io.esclusa.capacity.ClusterStatus;
import io.esclusa.command.GetQuota;
import io.esclusa.quota.Application;
import io.esclusa.usage.Explanation;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.UncheckedIOException;

/** The client's JSON. It uses the server's own records, and overlooks the fields that a newer server adds. */
@RegisterForReflection(
        registerFullHierarchy = true,
        targets = {
            QueueFunctions.QueuePage.class,
            QueueFunctions.Listing.class,
            QueueFunctions.Named.class,
            QueueFunctions.Attributes.class,
            SettleFunctions.BatchDelete.class,
            SettleFunctions.Failures.class,
            ReceiveFunctions.BatchReceive.class,
            QuotaFunctions.Applying.class,
            QuotaResource.QuotaRequest.class,
            FlowRulesResource.FlowRulePage.class,
            GetQuota.Standing.class,
            Application.class,
            Explanation.class,
            ClusterStatus.class
        })
final class Wire {
    static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build()
            .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    private Wire() {}

    static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    static String ascii(JsonNode value) {
        try {
            return MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(value);
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    static <T> T read(JsonNode answer, Class<T> type) {
        try {
            return MAPPER.treeToValue(answer, type);
        } catch (JsonProcessingException unexpected) {
            throw new Failure(Exit.FAILED, "The server's answer is not understood: " + unexpected.getOriginalMessage());
        }
    }
}
