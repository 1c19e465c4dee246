package io.ringsort.cli.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small cases of the commands for tables. In a table, {@code /} stands for a line end. */
class GroupJoinDiffTest {
    private Workspace work;

    @BeforeEach
    void enter(@TempDir Path dir) {
        work = new Workspace(dir);
    }

    private Result run(String command, String first, String second) {
        work.write("a", first.replace('/', '\n'));
        if (second != null) {
            work.write("b", second.replace('/', '\n'));
        }
        return work.run(command + " -o ./out ./a" + (second == null ? "" : " ./b"));
    }

    private String output() {
        return work.read("out").replace('\n', '/');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            group --by k --count --sum n          | k,n/b,1.50/"a",NA/b,$2/,3     |             | k,count,sum_n/a,1,/b,2,3.50/,1,3/
            group --by k --mean n                 | k,n/a,1/a,1/a,0/b,10000000000000000.01/c,1.50 | | k,mean_n/a,0.6666666666666667/b,10000000000000000.01/c,1.5/
            group --min n --max n --min w --max w | n,w/10,b/9,C/NA,/"1,200",a    |             | min_n,max_n,min_w,max_w/9,"1,200",C,b/
            group --sum n --max n --decimal-comma | k;n/a;1,5/b;10,25             |             | sum_n;max_n/11,75;10,25/
            group --sum size:h --sum p            | size,p/1.5K,18%/1kB,2%        |             | sum_size,sum_p/2536,0.20/
            group --sum n --null -999 --first n   | n/-999/4/5                    |             | sum_n,first_n/9,4/
            group --by k:f --by n:n --count       | k,n/oslo,1.0/OSLO,1           |             | k,n,count/oslo,1.0,2/
            group --by k --last v                 | k,v/caf\u00e9,1               | v;k/2,5;cafe\u0301 | k,last_v/caf\u00e9,"2,5"/
            group --by k --by v                   | k,v/a\001b,/a,\001c           |             | k,v/a,\001c/a\001b,/
            group --by count --count              | Title/Count,x/1,a/1,b         |             | Count,count2/1,2/
            group --by 2 --sum 1 --no-header      | 1,a/2,a                       |             | a,3/
            group --count --sum n                 | n,m                           |             | count,sum_n/0,/
            group --count                         | name,city/Al,Oslo             |             | count/1/
            group --count                         | k,n/a,NA/a,1/k,n/a,2          | n,k/3,a     | count/4/
            group --by k                          | k;n/Doe, J;1/"a;b";2          |             | k/"Doe, J"/"a;b"/
            group --by k --decimal-comma          | k,n/a;b,1                     |             | k/"a;b"/
            join --on k --anti                    | k,a/1,x                       | k           | k,a/1,x/
            group --by k --count                  | ``                            |             | k,count/
            group --jsonl --by u.id --sum n --min s | {"u":{"id":"a\\"b"},"n":"1.5"}/{"u":{"id":"a\\"b"},"n":1e2,"s":true}/{} | | {"u.id":"a\\"b","sum_n":101.5,"min_s":true}/{"u.id":null,"sum_n":null,"min_s":null}/
            sort --csv -u                         | k,v/b,1/"b", 1/a/a,/b,1.0     |             | k,v/a/b,1/b,1.0/
            sort --jsonl -u                       | {"a":1,"b":[2]}/{ "b":[2.0], "a":1}/{"a":"1","b":[2]} | | {"a":1,"b":[2]}/{"a":"1","b":[2]}/
            sort --csv --unique-by k:r --by n:nr  | k,n/a,9/b,1/a,10              |             | k,n/b,1/a,10/
            join --on id=key:n                    | id,a/01,x/2,y                 | key,b/1.0,z | id,a,b/01,x,z/
            join --on d:date=d.M.yyyy=day:date    | d,a/31.1.2024,x               | day,b/2024-01-31,z | d,a,b/31.1.2024,x,z/
            join --on k -f --suffix ,2            | k,a/Oslo,x                    | k,a/OSLO,y  | k,a,"a,2"/Oslo,x,y/
            join --on k --anti                    | a,k/x,1/y,2/z,                | k/1/1       | a,k/z,/y,2/
            join --on k --semi --map-side         | a,k/y,2/x,1/z,3               | k/1/1/2     | a,k/y,2/x,1/
            join --jsonl --on id=key --full       | {"id":1}/{"id":2,"n":0}       | {"key":1,"n":[1, 2]}/{"n":5,"key":3} | {"id":1,"n_right":[1, 2]}/{"id":2,"n":0}/{"n_right":5,"id":3}/
            """)
    void writes(String command, String first, String second, String expected) {
        assertThat(run(command, first, second).quietOut()).isEmpty();
        assertThat(output()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --on k             | k,a,b/1,x,caf\u00e9/2,,y/,,/,, | B;"k";a/y;2/cafe\u0301;"1"; x | 0 | change;changed_columns;B;k;a/
            --on k --null NA   | k,a/1,NA                    | k,a/1,                    | 0 | change,changed_columns,k,a/
            --on id=key:n      | id,a,gone/01,x,p/2,y,/3,z,q | key,a,new/1,X,/2,y,/4,w,r | 1 | change,changed_columns,key,a,new,gone/changed,a;gone,1,X,,/removed,,3,z,,q/added,,4,w,r,/
            --on k             | ``                          | k,change/1,x              | 1 | change,changed_columns,k,change2/added,,1,x/
            --on 1 --no-header | 1,a/2,b                     | 1,a,/2,c,d                | 1 | changed,2;3,2,c,d/
            --jsonl --on k     | {"k":1,"a":{"x":1,"y":"é"},"n":null} | {"a":{"y":"\\u00e9", "x":1.0},"k":1} | 0 | ``
            --jsonl --on k     | {"k":1,"a":1,"b":2}         | {"k":1,"a":"1"}           | 1 | {"change":"changed","changed_columns":["a","b"],"k":1,"a":"1"}/
            --jsonl --on k --null NA --null -9 | {"k":1,"a":"N\\u0041","b":-9} | {"k":1,"b":"NA"} | 0 | ``
            --jsonl --on k=j   | {"k":1,"j":"x"}             | {"j":1}                   | 1 | {"change":"changed","changed_columns":["j"],"j":1}/
            """)
    void diffExitsWithWhetherTheTablesDiffer(String flags, String older, String newer, int exitCode, String expected) {
        Result result = run("diff " + flags, older, newer);

        assertThat(result.err()).isEmpty();
        assertThat(result.exitCode()).isEqualTo(exitCode);
        assertThat(output()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            group                       | k/1               |             | --by NAME or --count
            group --sum n               | k,n/a,1/b,many    |             | a:3: in the column 'n', 'many' is not a number
            group --sum n               | k,n/a,1e999999999 |             | as an exact sum needs
            group --mean n              | k,n/a,inf         |             | as an exact sum needs
            group --sum n               | k,n/a,$1/b,2 €    |             | two currencies
            group --max n               | k;n/a;9,5/b;10,5  |             | --decimal-comma
            group --sum d:date          | d/2024-01-31      |             | only numbers
            group --count               | 1,2/3,4           |             | --header or --no-header
            group --count               | Al,Oslo/Bo,Oslo   |             | --header or --no-header
            group --count               | Al,NA/Bo,3        |             | --header or --no-header
            group --count               | Al,X,/Bo,Y,3      |             | --header or --no-header
            group --count               | a@b.org/c@d.org   |             | --header or --no-header
            group --count               | k,a/w,s           | x,p         | b starts with (x, p), which is not the header
            group --count --limit 1     | k/1               |             | see 'ringsort group --help'
            group --jsonl --sum m       | {"n":1}           |             | no row has a column 'm'
            sort --unique-by k          | k/1               |             | needs --csv or --jsonl
            sort --csv --unique-by k -m | k/1               |             | cannot be combined
            join --on k                 | k/1               | {"k":1}     | b seems to be JSON lines
            join --on k --jsonl         | {"k":1}           | k,a/1,x     | b:1: the line is not one whole JSON value
            join --on k --jsonl         | {"k":1}           | k;a/1;x     | if this file is CSV
            join --on k --jsonl         | {"k":1}           | "k","a"/1,x | if this file is CSV
            join --on 0 --jsonl         | [1]               | [1]         | not a JSON object
            join --on k:n=k:date        | k/1               | k/1         | different types
            join --on k:n               | k/$1              | k/1 €       | two currencies
            join --on k --anti --left   | k/1               | k/1         | cannot be combined
            diff                        | k/1               | k/1         | needs a key
            diff --on k --on j          | k,j,a/1,x,p/1,x,q | k,j,a       | the key '1', 'x' repeats in a
            diff --on k:n --jsonl       | {"k":1}           | {"k":7}/{"k":"7"} | the key "7" repeats in b
            """)
    void refuses(String command, String first, String second, String cause) {
        assertThat(run(command, first, second).complaint()).contains(cause);
        assertThat(work.directory().resolve("out")).doesNotExist();
    }

    @Test
    void aJoinOfJsonNumbersWithStringsNamesTheTypeThatMatchesThem() {
        String number = "{\"k\":7}";
        String string = "{\"k\":\"7\",\"a\":1}";

        assertThat(run("join --jsonl --on k", number, string).err()).contains("no keys matched", "add :n");
        run("join --jsonl --on k:n", number, string).quietOut();

        assertThat(output()).isEqualTo("{\"k\":7,\"a\":1}/");
    }

    @Test
    void theOutputHasTheMarkAndLineEndsOfTheInput() {
        run("group --by k --count", "\ufeffk,a\r/1,x\r/", null).quietOut();

        assertThat(output()).isEqualTo("\ufeffk,count\r/1,1\r/");
    }

    @Test
    void aNameThatIsNotInUtf8KeepsItsBytes() throws IOException {
        Path out = work.directory().resolve("out");
        Files.writeString(work.directory().resolve("a"), "k,Größe\na,1\n", ISO_8859_1);
        Files.writeString(work.directory().resolve("b"), "k,Größe\na,2\n", ISO_8859_1);

        work.run("diff --on k -o ./out ./a ./b");
        assertThat(Files.readString(out, ISO_8859_1)).isEqualTo("change,changed_columns,k,Größe\nchanged,Größe,a,2\n");
        work.run("group --by k --sum 2 -o ./out ./a ./b").quietOut();
        assertThat(Files.readString(out, ISO_8859_1)).isEqualTo("k,sum_Größe\na,3\n");
    }

    @Test
    void theHelpStartsWithTheCommandsForTablesAndSetsTheExamplesApart() {
        assertThat(work.run("--help").quietOut())
                .containsSubsequence("\n  sort ", "\n  group ", "\n  join ", "\n  diff ", "examples:\n  wordcount ");
        assertThat(work.run("group --help").quietOut()).contains("--mean").doesNotContain("--anti", "--month-sort");
    }
}
