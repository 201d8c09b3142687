package io.esclusa.blackbox.sdk;

import io.esclusa.blackbox.harness.Product;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;

/** Loads version 1.4.0 of the Java SDK, and copies of the scenarios that are linked against it. */
final class OlderSdkLoader extends URLClassLoader {
    OlderSdkLoader() throws IOException {
        super(
                new URL[] {
                    Product.TARGET
                            .resolve("sdk/aliyun-sdk-mns-1.4.0.jar")
                            .toUri()
                            .toURL(),
                    JavaSdkScenario.class.getProtectionDomain().getCodeSource().getLocation()
                },
                JavaSdkScenario.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("com.aliyun.mns.") && !name.contains("Scenario")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? findClass(name) : loaded;
    }
}
