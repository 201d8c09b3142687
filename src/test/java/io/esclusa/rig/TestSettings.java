package io.esclusa.rig;

import io.esclusa.Settings;
import io.smallrye.config.SmallRyeConfigBuilder;

/** The default settings, with some changed. */
public final class TestSettings {
    private TestSettings() {}

    /** Each override is written as {@code quota.tps=5}. */
    public static Settings with(String... overrides) {
        SmallRyeConfigBuilder builder = new SmallRyeConfigBuilder().withMapping(Settings.class);
        for (String override : overrides) {
            String[] nameAndValue = override.split("=", 2);
            builder.withDefaultValue("esclusa." + nameAndValue[0], nameAndValue[1]);
        }
        return builder.build().getConfigMapping(Settings.class);
    }
}
