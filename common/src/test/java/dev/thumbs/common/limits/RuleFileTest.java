package dev.thumbs.common.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleFileTest {

    @Test
    void aRuleAsTheDashboardExportsItLosesOnlyItsBookkeeping() {
        String exported = "[{'id':3,'app':'gateway','resource':'thumb','count':5.0,'refResource':null}]";

        assertThat(RuleFile.FLOW.parse(exported.replace('\'', '"')))
                .singleElement()
                .hasToString("{\"resource\":\"thumb\",\"count\":5.0}");
        assertThat(RuleFile.SYSTEM.parse(" ")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sentinel-flow.json         | {}                                                  | array
            sentinel-flow.json         | [{'resource':'thumb'}]                              | count
            sentinel-flow.json         | [{'resource':'thumb','count':-1}]                   | count
            sentinel-flow.json         | [{'resource':'thumb','count':1,'qps':1}]            | qps
            sentinel-flow.json         | [{'resource':'thumb','count':1,'strategy':1}]       | refResource
            sentinel-flow.json         | [{'resource':'a','count':1,'controlBehavior':2}]    | event loop
            sentinel-gateway-flow.json | [{'resource':'a','count':1,'intervalSec':0}]        | intervalSec
            sentinel-gateway-flow.json | [{'resource':'a','count':1,'paramItem':{'parseStrategy':2}}] | fieldName
            sentinel-system.json       | [{'highestCpuUsage':80}]                            | highestCpuUsage
            sentinel-system.json       | [{'qps':5},{'qps':-1}]                              | threshold
            thumbs-limits.json         | {'deniedAddresses':['192.0.2']}                     | 192.0.2
            """)
    void aMistakeIsNamed(String dataId, String text, String named) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GatewayConfigs.check(dataId, text.replace('\'', '"')))
                .withMessageContaining(named);
    }
}
