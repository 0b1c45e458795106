package dev.thumbs.common.service;

import com.alibaba.nacos.api.config.ConfigService;
import com.alibaba.nacos.api.config.listener.AbstractListener;
import com.alibaba.nacos.api.exception.NacosException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Settings that operators change in Nacos while the platform runs. */
public final class LiveConfig implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(LiveConfig.class);
    private static final long TIMEOUT_MILLIS = 3000;

    private final ConfigService nacos;
    private final String group;

    LiveConfig(ConfigService nacos, String group) {
        this.nacos = nacos;
        this.group = group;
    }

    /**
     * Hands over the config's text now and after each change; empty if there is none. A reader that throws has
     * refused the text: that is logged, and its earlier setting stands.
     */
    public void watch(String dataId, Consumer<String> reader) {
        AbstractListener listener = new AbstractListener() {
            @Override
            public void receiveConfigInfo(@Nullable String text) {
                try {
                    reader.accept(text == null ? "" : text);
                } catch (RuntimeException refused) {
                    LOG.error("Ignored the Nacos config {}: {}", dataId, refused.getMessage());
                }
            }
        };
        try {
            listener.receiveConfigInfo(nacos.getConfig(dataId, group, TIMEOUT_MILLIS));
            nacos.addListener(dataId, group, listener);
        } catch (NacosException e) {
            throw new IllegalStateException("Nacos refused to serve the config " + dataId + ": " + e.getErrMsg(), e);
        }
    }

    @Override
    public void close() throws NacosException {
        nacos.shutDown();
    }
}
