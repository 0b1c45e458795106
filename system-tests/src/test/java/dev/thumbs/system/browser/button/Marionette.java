package dev.thumbs.system.browser.button;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.remote.Command;
import org.openqa.selenium.remote.CommandExecutor;
import org.openqa.selenium.remote.DriverCommand;
import org.openqa.selenium.remote.ErrorCodec;
import org.openqa.selenium.remote.Response;

/**
 * Hands Selenium's commands to Marionette, the WebDriver server inside Firefox. That is geckodriver's job, but Debian
 * has no package of it. Each message is its length, a colon and a JSON array.
 */
final class Marionette implements CommandExecutor {

    private static final Map<String, String> COMMANDS = Map.ofEntries(
            entry(DriverCommand.NEW_SESSION, "NewSession"),
            entry(DriverCommand.QUIT, "DeleteSession"),
            entry(DriverCommand.GET, "Navigate"),
            entry(DriverCommand.GET_CURRENT_URL, "GetCurrentURL"),
            entry(DriverCommand.GO_BACK, "Back"),
            entry(DriverCommand.REFRESH, "Refresh"),
            entry(DriverCommand.GET_TIMEOUTS, "GetTimeouts"),
            entry(DriverCommand.SET_TIMEOUT, "SetTimeouts"),
            entry(DriverCommand.EXECUTE_SCRIPT, "ExecuteScript"),
            entry(DriverCommand.EXECUTE_ASYNC_SCRIPT, "ExecuteAsyncScript"),
            entry(DriverCommand.FIND_ELEMENT, "FindElement"),
            entry(DriverCommand.FIND_ELEMENTS, "FindElements"),
            entry(DriverCommand.GET_ELEMENT_SHADOW_ROOT, "GetShadowRoot"),
            entry(DriverCommand.FIND_ELEMENT_FROM_SHADOW_ROOT, "FindElementFromShadowRoot"),
            entry(DriverCommand.IS_ELEMENT_DISPLAYED, "IsElementDisplayed"),
            entry(DriverCommand.GET_ELEMENT_TEXT, "GetElementText"),
            entry(DriverCommand.GET_ELEMENT_DOM_ATTRIBUTE, "GetElementAttribute"),
            entry(DriverCommand.CLICK_ELEMENT, "ElementClick"),
            entry(DriverCommand.ACTIONS, "PerformActions"),
            entry(DriverCommand.GET_CURRENT_WINDOW_HANDLE, "GetWindowHandle"),
            entry(DriverCommand.GET_WINDOW_HANDLES, "GetWindowHandles"),
            entry(DriverCommand.SWITCH_TO_NEW_WINDOW, "NewWindow"),
            entry(DriverCommand.SWITCH_TO_WINDOW, "SwitchToWindow"),
            entry(DriverCommand.SWITCH_TO_FRAME, "SwitchToFrame"),
            entry(DriverCommand.SET_CURRENT_WINDOW_SIZE, "SetWindowRect"),
            entry(DriverCommand.CLOSE, "CloseWindow"));

    private final Json json = new Json();
    private final Socket socket;
    private final InputStream in;
    private int lastId;

    Marionette(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        in = new BufferedInputStream(socket.getInputStream());
        read(); // The greeting.
    }

    @Override
    public synchronized Response execute(Command command) throws IOException {
        String name = COMMANDS.get(command.getName());
        if (name == null) {
            throw new UnsupportedOperationException(command.getName() + " is not in Marionette.COMMANDS");
        }
        Map<String, Object> parameters = new HashMap<>(command.getParameters());
        parameters.put("shadowRoot", parameters.get("shadowId"));
        if (name.equals("NewSession")) {
            parameters = Map.of("acceptInsecureCerts", true);
        }
        byte[] message = json.toJson(List.of(0, ++lastId, "WebDriver:" + name, parameters))
                .getBytes(UTF_8);
        socket.getOutputStream().write((message.length + ":").getBytes(UTF_8));
        socket.getOutputStream().write(message);

        List<Object> answer = json.toType(read(), List.class);
        if (answer.get(2) instanceof Map<?, ?> error) {
            throw ErrorCodec.createDefault().decode(Map.of("value", error));
        }
        Response response = new Response(command.getSessionId());
        response.setState("success");
        response.setValue(answer.get(3));
        if (answer.get(3) instanceof Map<?, ?> result) {
            if (result.containsKey("value")) {
                response.setValue(result.get("value"));
            } else if (result.get("sessionId") instanceof String session) {
                response.setSessionId(session);
                response.setValue(result.get("capabilities"));
            }
        }
        return response;
    }

    private String read() throws IOException {
        int length = 0;
        for (int digit = in.read(); digit != ':'; digit = in.read()) {
            if (digit < 0) {
                throw new EOFException("Firefox has closed the connection");
            }
            length = length * 10 + digit - '0';
        }
        return new String(in.readNBytes(length), UTF_8);
    }
}
