package io.ringsort.cli.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which lines are rows, and what divides them. In the tables, / is LF, ← CR, → a tab, ¤ a byte order mark and ∎ Ctrl-Z. */
class LayoutTest {
    private Workspace work;

    @BeforeEach
    void enter(@TempDir Path dir) {
        work = new Workspace(dir);
    }

    private static String text(String shown) {
        return shown.replace('/', '\n')
                .replace('←', '\r')
                .replace('→', '\t')
                .replace('¤', '\ufeff')
                .replace('∎', '\u001a');
    }

    private Result sort(String shown, String flags) {
        return work.sort(text(shown), "--csv " + flags);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --by 2 --header       | id,name/1,Zoe/2,Max/3,Al        | id,name/3,Al/2,Max/1,Zoe/
            --by 2 --no-header    | id,name/1,Zoe/2,Max             | 2,Max/1,Zoe/id,name/
            --by 3:n              | id,name,age/1,Zoe,30/3,Al,4     | id,name,age/3,Al,4/1,Zoe,30/
            --by 3:n              | 1,Zoe,30/3,Al,4                 | 3,Al,4/1,Zoe,30/
            --by 1:date           | 3 Feb 2024,a/9 Jan 2024,b       | 9 Jan 2024,b/3 Feb 2024,a/
            --by 2:n              | Sales,/,/who,n/a,2/b,1          | Sales,/,/who,n/b,1/a,2/
            --by name --by 1:nr   | id,name/1,a/2,a                 | id,name/2,a/1,a/
            --by 1 --header       | x,1/a,z/b,y                     | x,1/b,y/a,z/
            --by 2020:n           | Source,,/land,2019,2020/a,1,9/b,2,3 | Source,,/land,2019,2020/b,2,3/a,1,9/
            --by land:r           | Updated,2024,//land,code,2020/a,x,1/b,y,2 | Updated,2024,//land,code,2020/b,y,2/a,x,1/
            --by unit_price:n     | Unit Price,x/2,a/1,b            | Unit Price,x/1,b/2,a/
            --by 2:n              | name,q1/a,3/b,1                 | name,q1/b,1/a,3/
            --by 2 --header       | a,a/1,z/2,y                     | a,a/2,y/1,z/
            --by name             | ,name/0,Zoe/1,Al                | ,name/1,Al/0,Zoe/
            --by 1:nr --header    | ,name/0,Zoe/1,Al                | ,name/1,Al/0,Zoe/
            --by name             | id,name,/1,Zoe,x/2,Al,y         | id,name,/2,Al,y/1,Zoe,x/
            --by type             | type,n/type,2/a,1               | type,n/a,1/type,2/
            --by Currency         | Account,12345,/Currency,EUR,/,,/Payee,Currency,Amount/Al,USD,5/Bo,CHF,7 | Account,12345,/Currency,EUR,/,,/Payee,Currency,Amount/Bo,CHF,7/Al,USD,5/
            --by city             | city/city,n/b,1/a,2             | city/city,n/a,2/b,1/
            --by city             | By product, city, month/product;city;month/x;b;1/y;a;2 | By product, city, month/product;city;month/y;a;2/x;b;1/
            --by city --skip 1    | By product, city, month/product,city,month/x,b,1/y,a,2 | By product, city, month/product,city,month/y,a,2/x,b,1/
            --by city             | # id, city/id,city/1,b/2,a      | # id, city/id,city/2,a/1,b/
            --by id               | # id,city/2,a/1,b               | # id,city/1,b/2,a/
            --by hex              | hex,name/#f00,red/#00f,blue     | hex,name/#00f,blue/#f00,red/
            --by b                | sep=:/a:b/1:z/2:y               | sep=:/a:b/2:y/1:z/
            --by 1 --no-header    | # made today/b,1/a,2            | # made today/a,2/b,1/
            --by 1 --no-header --skip 1 | Report/b,1/a,2            | Report/a,2/b,1/
            --by 2:n --no-header --decimal-comma | a;10,1/b;1,25    | b;1,25/a;10,1/
            --by 1:n --no-header --decimal-comma | 1,5/1,25         | 1,25/1,5/
            --by 2:n --no-header --decimal-comma | a,"1,5"/b,"1,25" | b,"1,25"/a,"1,5"/
            --by 3 --no-header --ragged | a,1/b,2/c,3,x            | c,3,x/a,1/b,2/
            --by 1 --no-header -u | a→2/a→1                         | a→2/
            --by 2 --no-header    | 1,"b;c"/2,"a;d"                 | 2,"a;d"/1,"b;c"/
            --by 2 --no-header    | 1;"b,c"/2;"a,d"                 | 2;"a,d"/1;"b,c"/
            --by 1 --no-header    | 3,"a←b",c/1,x,y/2,y,z           | 1,x,y/2,y,z/3,"a←b",c/
            --by 1 --no-header    | 3,"a/b/c/d",c←1,x,y←2,y,z       | 1,x,y←2,y,z←3,"a/b/c/d",c←
            --by 1 --no-header    | 3,"a←/b"/1,x                    | 1,x/3,"a←/b"/
            --by k                | "v←w",k/1,b/2,a                 | "v←w",k/2,a/1,b/
            --by 3 --no-header --backslash-escapes | 1,"a \\"b\\", z","Oslo"/2,"c:\\\\",Bern | 2,"c:\\\\",Bern/1,"a \\"b\\", z","Oslo"/
            --by 2 --no-header --backslash-escapes | a\\,z,c/x\\/y,b | x\\/y,b/a\\,z,c/
            --by 2 --no-header    | "c:\\dir\\",b/"d:\\",a           | "d:\\",a/"c:\\dir\\",b/
            --by 1:nr --no-header --no-quotes | 1→"Heroes/2→foo/3→12" | 3→12"/2→foo/1→"Heroes/
            --by k --quotes       | k→v/b→"x/y→z"/a→w               | k→v/a→w/b→"x/y→z"/
            --by k                | k→v/b→"x/y"/a→w                 | k→v/a→w/b→"x/y"/
            --by k                | k,v/b,1/k,v/a,2                 | k,v/a,2/b,1/
            --by k                | ¤k,v←/b,1←/∎¤"k","v"←/a,2←/∎    | ¤k,v←/a,2←/b,1←/
            --by k                | k/b/¤k/a                        | k/a/b/
            --by 1 --no-header    | ¤b,1/¤"a,z",2/c,3∎              | ¤"a,z",2/b,1/c,3/
            --by k                | k/b/a/∎/                        | k/a/b/
            --by x                | x/b//a                          | x/a/b//
            --by x:r              | x←/←/a←/b←/                     | x←/b←/a←/←/
            --by 1 --no-header    | /b/a                            | a/b//
            --by k                | k,v/b,1//,/a,2                  | k,v/a,2/b,1/,/
            --by k:r --footer 1   | k,v/A,1/Z,2/Total,3             | k,v/Z,2/A,1/Total,3/
            --by k:r --footer 0   | k,v/A,1/Z,2/Total,3             | k,v/Z,2/Total,3/A,1/
            --by k --footer 2     | k,v/b,1/a,2//Sum,3//by Ann//    | k,v/a,2/b,1/Sum,3//by Ann//
            --by k                | k,v/Z,1/Total,3/A,2             | k,v/A,2/Total,3/Z,1/
            --by w:n --subheader 1 | k,w/,kg/a,2/b,1                | k,w/,kg/b,1/a,2/
            --by w:n              | v,w/NA,NA/1,2/2,1               | v,w/2,1/1,2/NA,NA/
            --by dc:date:         | dc:date/b/a                     | dc:date/a/b/
            """)
    void findsTheRows(String flags, String input, String sorted) {
        assertThat(sort(input, flags).quietOut()).isEqualTo(text(sorted));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --by 2              | id,name/1,Zoe/2,Max/3,Al          | line 1 (id, name) may be a header or a row: give --header or --no-header
            --by 2:n            | land,2019,2020/a,1,9              | --header or --no-header
            --by 2:n            | a,about 5/b,1                     | --header or --no-header
            --by 2:n            | a,NA/b,1                          | --header or --no-header
            --by 2:n            | 7,pending/8,1                     | --header or --no-header
            --by Max            | id,name/1,Zoe/2,Max/3,Al          | no column 'Max'; its columns are: id, name
            --by Zoe            | ,name/0,Zoe/1,Max                 | no column 'Zoe'; its columns are: , name
            --by Zoe            | id,,town/1,Zoe,Bern/2,Max,Oslo    | no column 'Zoe'
            --by 7 --header     | id,name/1,Zoe                     | no column '7'
            --by city           | By product, city, month/product,city,month/x,b,1 | line 1 (By product, city, month) or line 2 (product, city, month): give --skip 0 for the first, or --skip 1
            --by city           | Sales, May/product,city/x,b       | if line 2 (product, city) is the header, give --skip 1
            --by Currency       | Currency,EUR,/,,/Payee,Cur,Amount/Al,USD,5 | or --skip 2
            --by 2 --header     | name,/Al,x/Bo,y                   | or --skip 1
            --by 1 --no-header  | Report/b,1/a,2                    | may be a row, or a title
            --by 2:n --no-header | b;1,25/a;10,1                    | may be ',' or ';': name it with -t
            --by 2:n            | b;1,25/a;10,1                     | name it with -t
            --by 1 --no-header  | a;b/c/d;e                         | name it with -t
            --by 2 --no-header  | Al,1/Lee, Ann,2/Bo,3              | in:2: the row has 3 cells, but the first rows have 2
            --by 2 --no-header  | Lee, Ann,2/Al,1/Bo,3              | --ragged takes rows of any width
            --by v              | k,v/a;2/b;1                       | has ',' in its header, but ';' in its rows
            --by k              | k,v←b,1←a,2←c,3/d,4               | line ends are mixed
            --by k              | k←b/a/c/d                         | no column 'k'
            --by k              | k,v←b,1/a,2/c,3/d,4               | line ends are mixed
            --by 3 --no-header  | 1,"a \\"b\\", z","Bern"            | --backslash-escapes
            --by 3 --no-header  | 1;"a \\"b\\"; z";"Bern"            | --backslash-escapes
            --by 3 --no-header  | 1,"5\\", z","Bern"                 | --backslash-escapes
            --by k              | k,v/1,"5\\""/2,"6\\""               | --backslash-escapes
            --by 1 --no-header  | 1→"Heroes/2→foo/3→12"             | give --quotes for the first, or --no-quotes
            --by c              | a→b→c/1→"x→12"                    | --no-quotes
            --by k              | May/k,v/b,1/June/k,v/a,2          | in:5: the header comes again
            --by k              | k,v,w/b,1,2/w,k,v/3,a,4           | in:3: this is the header in another order
            --by word           | word/b/word/a                     | may be the header again, or a row
            --by k              | k,v,n/a,x,1/b,y,2/Total,,3/,,/    | in:4: 'Total' may start a footer
            --by k              | k,v/b,1/a,2/(2 rows)              | --footer 1
            --by k              | k,w/,kg/a,2/b,1                   | --subheader 1
            --by amount:desc    | day,amount/a,1                    | write --by amount:nr for numbers, --by amount:date:r for dates, or --by amount:r for text
            --by -amount        | day,amount/a,1                    | --by amount:nr for numbers
            --by amount:n:r     | day,amount/a,1                    | write --by amount:nr
            --by amount:numeric | day,amount/a,1                    | write --by amount:n
            --by day,amount:n   | day,amount/a,1                    | write --by day --by amount:n
            --by 1,2 --no-header | a,1                              | write --by 1 --by 2
            --by dc:date        | dc:date,n/a,1                     | write --by dc:date:
            --by k --skip x     | k                                 | --skip takes a number
            """)
    void namesWhatDecidesWhereTwoReadingsRemain(String flags, String input, String cause) {
        assertThat(sort(input, flags).complaint()).contains(cause);
    }

    @Test
    void aCheckReadsTheTableAsASortDoes() {
        work.write("in", text("id,name/1,Zoe/2,Max"));

        assertThat(work.run("sort --csv -c --by 2 ./in").complaint()).contains("--header");
        assertThat(work.run("sort --csv -c --by 2 --header ./in").err()).contains("in:3: disorder");
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 5_000})
    void anyNumberOfCommentsStayOnTop(int count) {
        String top = "##contig=<ID=1,length=\"2\",x=y;z>/".repeat(count) + "#CHROM→POS/";

        assertThat(sort(top + "2→1/1→10/1→9", "--by CHROM --by POS:n").quietOut())
                .isEqualTo(text(top + "1→9/1→10/2→1/"));
    }

    @Test
    void aFooterIsFoundAfterAnyNumberOfPiecesAndBlankLines() {
        String rows = "k,v/" + "a,1/".repeat(200_000);

        assertThat(sort(rows + "Total,9" + "/".repeat(400_000), "--by k").complaint())
                .contains("in:200002:");
        assertThat(sort(rows + "Total,9", "--by k -u --footer 1").quietOut()).isEqualTo(text("k,v/a,1/Total,9/"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a;1/b;2 | the separators differ
            a,1←b,2← | the line ends differ
            """)
    void filesWithoutHeadersMustShareTheirDialect(String other, String cause) {
        work.write("other", text(other));

        assertThat(sort("c,3/", "--no-header --by 1 ./other").complaint()).contains(cause);
    }
}
