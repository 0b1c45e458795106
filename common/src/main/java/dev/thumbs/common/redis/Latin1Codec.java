package dev.thumbs.common.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.Unpooled;
import org.redisson.client.codec.StringCodec;
import org.redisson.client.protocol.Encoder;

/**
 * Latin-1 carries any bytes unharmed, those of a corrupt bucket entry included. Arguments are encoded on the heap:
 * a script has thousands, and Redisson's own codec takes and frees a pooled direct buffer for each.
 */
public final class Latin1Codec extends StringCodec {

    private static final Encoder ON_HEAP =
            value -> Unpooled.wrappedBuffer(value.toString().getBytes(ISO_8859_1));

    public Latin1Codec() {
        super(ISO_8859_1);
    }

    @Override
    public Encoder getValueEncoder() {
        return ON_HEAP;
    }
}
