package io.esclusa.blackbox.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.mns.client.CloudAccount;
import com.aliyun.mns.client.MNSClient;
import com.aliyun.mns.client.MNSClientBuilder;
import com.aliyun.mns.common.auth.SignVersion;
import com.aliyun.mns.common.http.ClientConfiguration;
import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.harness.Cluster;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs each step of the scenarios with each release and signature, in an account of its own. */
class JavaSdkIT {
    private interface Connector {
        Object connect(Account account, String url) throws ReflectiveOperationException;
    }

    @TestFactory
    @SuppressWarnings("deprecation") // V2 is still the default.
    Stream<DynamicTest> release2WithSignatureV2() throws ClassNotFoundException {
        return allSteps(getClass().getClassLoader(), (account, url) -> release2(account, url, SignVersion.V2));
    }

    @TestFactory
    Stream<DynamicTest> release2WithSignatureV4() throws ClassNotFoundException {
        return allSteps(getClass().getClassLoader(), (account, url) -> release2(account, url, SignVersion.V4));
    }

    @TestFactory
    Stream<DynamicTest> release1() throws IOException, ClassNotFoundException {
        ClassLoader older = new OlderSdkLoader();
        Class<?> cloudAccount = older.loadClass(CloudAccount.class.getName());
        // Only the older release has this constructor.
        return allSteps(
                older,
                (account, url) -> cloudAccount
                        .getMethod("getMNSClient")
                        .invoke(cloudAccount
                                .getConstructor(String.class, String.class, String.class)
                                .newInstance(account.accessKeyId(), account.accessKeySecret(), url)));
    }

    private static MNSClient release2(Account account, String url, SignVersion signature) {
        ClientConfiguration configuration = new ClientConfiguration();
        configuration.setSignatureVersion(signature);
        return MNSClientBuilder.create()
                .accessKeyId(account.accessKeyId())
                .accessKeySecret(account.accessKeySecret())
                .accountEndpoint(url)
                .region("cn-hangzhou")
                .clientConfiguration(configuration)
                .build();
    }

    private static Stream<DynamicTest> allSteps(ClassLoader sdk, Connector connector) throws ClassNotFoundException {
        return Stream.concat(
                steps(sdk.loadClass(JavaSdkScenario.class.getName()), connector),
                steps(sdk.loadClass(JavaSdkTopicScenario.class.getName()), connector));
    }

    private static Stream<DynamicTest> steps(Class<?> scenario, Connector connector) {
        List<Method> steps = Arrays.stream(scenario.getMethods())
                .filter(method -> method.isAnnotationPresent(Step.class))
                .sorted(Comparator.comparing(Method::getName))
                .toList();
        assertThat(steps).isNotEmpty();
        return DynamicTest.stream(steps.stream(), Method::getName, step -> {
            String url = Cluster.shared().a().endpoint().url();
            Object client = connector.connect(Cluster.shared().newAccount(), url);
            try (AutoCloseable run = (AutoCloseable) scenario.getConstructors()[0].newInstance(client, url)) {
                ReflectionSupport.invokeMethod(step, run);
            }
        });
    }
}
