package dev.skep.bench.width;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// `dfs` and `hadoop fs`.
final class FileFeatures {
    static final List<Feature> ALL = List.of(
            new Feature("fs-file", TableFeatures.ROWS, "rows", FileFeatures::oneFile)
                    .without(Route.DUCKDB)
                    .with(Route.HADOOP),
            new Feature("fs-tree", 10, "files", FileFeatures::manyFiles)
                    .without(Route.DUCKDB)
                    .with(Route.HADOOP));

    private static final int FILES_IN_A_FOLDER = 10;

    private FileFeatures() {}

    private static void oneFile(Trial trial) throws IOException, InterruptedException {
        Path file = trial.readings().text(trial.size());
        copyAround(trial, file);
        trial.time("cat", "dfs -cat file://{folder}/copy").expect(CatalogFeatures.numbersBelow(trial.size()));
        if (Files.mismatch(file, trial.folder().resolve("back")) >= 0) {
            throw new IOException("The file came back changed");
        }
    }

    private static void manyFiles(Trial trial) throws IOException, InterruptedException {
        Path tree = trial.folder().resolve("tree");
        for (int i = 0; i < trial.size(); i++) {
            Path folder = Files.createDirectories(tree.resolve("basin" + i / FILES_IN_A_FOLDER));
            Files.writeString(folder.resolve("gauge" + i), i + "\n");
        }
        int folders = Math.ceilDiv(trial.size(), FILES_IN_A_FOLDER);
        copyAround(trial, tree);
        trial.time("cat", "dfs -cat file://{folder}/back/basin*/gauge*")
                .expect(CatalogFeatures.numbersBelow(trial.size()));
        trial.time("ls -R", "dfs -ls -R file://{folder}/copy").expectRows(folders + trial.size());
        trial.time("du", "dfs -du file://{folder}/copy").expectRows(folders);
        trial.time("rm -r", "dfs -rm -r -skipTrash file://{folder}/copy");
        if (Files.exists(trial.folder().resolve("copy"))) {
            throw new IOException("The folder is still there");
        }
    }

    private static void copyAround(Trial trial, Path original) throws IOException, InterruptedException {
        trial.time("put", "dfs -put " + original + " file://{folder}/stored");
        trial.time("cp", "dfs -cp file://{folder}/stored file://{folder}/copy");
        trial.time("get", "dfs -get file://{folder}/copy {folder}/back");
    }
}
