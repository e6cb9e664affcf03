//! Which files make a case.

use judge::cases::Fixtures;
use std::fs;

/// Each case as `name=answer`, where a file holds its own path, then the unpaired files.
fn found(files: &str, needs_answers: bool) -> (Vec<String>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    for file in files.split(' ') {
        let path = folder.path().join(file.trim_start_matches('@'));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if file.starts_with('@') {
            std::os::unix::fs::symlink("nowhere", path).unwrap()
        } else {
            fs::write(path, file).unwrap()
        }
    }
    let Fixtures { cases, unpaired } = Fixtures::find(folder.path(), needs_answers).unwrap();
    let describe = |case: &judge::cases::Case| match case.answer() {
        Ok(answer) => {
            format!("{}={}", case.name, String::from_utf8(answer.unwrap_or_default()).unwrap())
        }
        Err(_) => format!("{}?", case.name),
    };
    (
        cases.iter().map(describe).collect(),
        unpaired.iter().map(|file| file.display().to_string()).collect(),
    )
}

#[test]
fn every_layout_is_paired() {
    let layouts = [
        ("x.in", "x.out", "x"),
        ("a/1.2.IN", "a/1.2.ans", "a/1.2"),
        ("input1.txt", "output1.txt", "input1"),
        ("input/input00.txt", "output/output00.txt", "input/input00"),
        ("input1.in", "output1.out", "input1"),
        ("Input1.in", "Output1.txt", "Input1"),
        ("input1.txt", "output1.out", "input1"),
        ("data_input1.txt", "data_output1.txt", "data_input1"),
        ("x.in.1", "x.out.1", "x.in.1"),
        ("x.dummy.in.2b", "x.dummy.out.2b", "x.dummy.in.2b"),
        ("x.in1", "x.ou1", "x.in1"),
        ("x.in12", "x.out12", "x.in12"),
        ("in/x.in", "out/x.out", "in/x"),
        ("in/x.in", "in/x.out", "in/x"),
        ("big/in/1.txt", "big/out/1.txt", "big/in/1"),
        ("in/sample_01", "out/sample_01", "in/sample_01"),
        ("in/1.a.txt", "out/1.a.txt", "in/1.a"),
        ("in/input1.txt", "out/input1.txt", "in/input1"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("in1.txt", "out1.txt", "in1"),
        ("in.txt", "out.txt", "in"),
        ("in.txt", "ans.txt", "in"),
        ("5_in.txt", "5_out.txt", "5_in"),
        ("INPUT.TXT", "Answer.txt", "INPUT"),
        ("testIn2.dat", "testOutput2.dat", "testIn2.dat"),
        ("inputs/routing", "answers/routing", "inputs/routing"),
    ];
    for (input, answer, name) in layouts {
        for needs_answers in [true, false] {
            let expected = (vec![format!("{name}={answer}")], vec![]);
            assert_eq!(found(&format!("{input} {answer}"), needs_answers), expected);
        }
    }
}

#[test]
fn neighbours_keep_their_own_answers() {
    let files =
        "x.in1 x.in2 x.ou2 x.ou1 input1.txt input10.txt output10.txt output1.txt x.in x.out";
    let cases =
        ["input1=output1.txt", "input10=output10.txt", "x=x.out", "x.in1=x.ou1", "x.in2=x.ou2"];
    assert_eq!(found(files, true), (cases.map(String::from).into(), vec![]));
}

#[test]
fn what_is_no_case_is_named() {
    let files =
        "01 a.in a.out a.txt big.dat big.res in/2.txt input3.txt invalid/04 @link out/5 @z.in";
    let (cases, unpaired) = found(files, true);
    assert_eq!(cases, ["a=a.out", "invalid/04=", "z?"]);
    assert_eq!(unpaired.join(" "), "01 a.txt big.dat big.res in/2.txt input3.txt link out/5");

    // With a checker, an input needs no answer.
    let (cases, unpaired) = found(files, false);
    assert_eq!(cases, ["01=", "a=a.out", "in/2=", "input3=", "invalid/04=", "z?"]);
    assert_eq!(unpaired.join(" "), "a.txt big.dat big.res link out/5");
}

#[test]
fn sources_and_descriptions_are_no_data() {
    let files = ".hidden README.md notes.txt LICENSE problem.yaml in/config.yml gen.cpp 1.desc \
                 input_validators/v.py output_validators/v.py a.in~ a.out~ \
                 a.in:Zone.Identifier a.out:Zone.Identifier";
    for needs_answers in [true, false] {
        assert_eq!(found(files, needs_answers), (vec![], vec![]));
    }
}
