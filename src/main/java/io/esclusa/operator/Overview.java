package io.esclusa.operator;

import io.esclusa.alert.Alerts;
import io.esclusa.consumption.Consumers;
import io.esclusa.quota.Applications;
import io.esclusa.usage.Figures;

/** The services whose figures an account may read of itself, as the operator does of all. */
public record Overview(Figures figures, Alerts alerts, Applications applications, Consumers consumers) {}
