import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.image.WritableImage;
import javafx.scene.web.WebView;
import javafx.stage.Stage;
import javafx.util.Duration;
import javax.imageio.ImageIO;

/** Loads a page in JavaFX's WebView and polls a script until it returns text: URL SCRIPT PNG. */
public class Panel {
    public static void main(String[] arguments) throws Exception {
        String script = Files.readString(Path.of(arguments[1]));
        Platform.startup(() -> {
            WebView view = new WebView();
            Stage stage = new Stage();
            stage.setScene(new Scene(view, 350, 800));
            stage.show();
            view.getEngine().load(arguments[0]);
            Timeline poll = new Timeline(new KeyFrame(Duration.millis(300), event -> {
                if (view.getEngine().executeScript(script) instanceof String outcome) {
                    System.out.println(outcome);
                    save(view.snapshot(null, null), new File(arguments[2]));
                    Runtime.getRuntime().halt(0);
                }
            }));
            poll.setCycleCount(300);
            poll.setOnFinished(event -> {
                System.out.println(view.getEngine().executeScript("document.body.innerText"));
                Runtime.getRuntime().halt(1);
            });
            poll.play();
        });
    }

    static void save(WritableImage shot, File file) {
        var image = new BufferedImage((int) shot.getWidth(), (int) shot.getHeight(), BufferedImage.TYPE_INT_RGB);
        for (int x = 0; x < image.getWidth(); x++) {
            for (int y = 0; y < image.getHeight(); y++) {
                image.setRGB(x, y, shot.getPixelReader().getArgb(x, y));
            }
        }
        try {
            ImageIO.write(image, "png", file);
        } catch (java.io.IOException error) {
            throw new RuntimeException(error);
        }
    }
}
