package org.kithdb.internal.snb.bi;

import java.util.Objects;
import org.agrona.collections.IntArrayList;
import org.kithdb.WriteTx;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;

/** Deletes nodes with all that depends on them. Deleting what is not there does nothing. */
public final class Cascade {
  private final WriteTx tx;
  private final Persons persons;
  private final Forums forums;
  private final Messages messages;
  private final IntArrayList thread = new IntArrayList();

  /** Prepares to delete within one transaction. */
  public Cascade(WriteTx tx) {
    this.tx = tx;
    this.persons = new Persons(tx.schema());
    this.forums = new Forums(tx.schema());
    this.messages = new Messages(tx.schema());
  }

  /** Deletes a person, forum or message. */
  public void delete(NodeTable table, int node) {
    if (table.equals(persons.table)) {
      deletePerson(node);
    } else if (table.equals(forums.table)) {
      deleteForum(node);
    } else if (table.equals(messages.table)) {
      deleteMessage(node);
    } else {
      throw new IllegalArgumentException("The workload deletes no " + table.name());
    }
  }

  /** A person takes their messages, wall and albums. A group stays, with no moderator. */
  private void deletePerson(int person) {
    for (int forum : sources(forums.hasModerator, person)) {
      String title = Objects.requireNonNullElse(tx.getString(forums.title, forum), "");
      if (title.startsWith("Wall ") || title.startsWith("Album ")) {
        deleteForum(forum);
      }
    }
    for (int message : sources(messages.hasCreator, person)) {
      deleteMessage(message);
    }
    tx.deleteNode(persons.table, person);
  }

  private void deleteForum(int forum) {
    for (int post : sources(messages.containedIn, forum)) {
      deleteMessage(post);
    }
    tx.deleteNode(forums.table, forum);
  }

  /** Replies go before their parents, so that no reply is given a new root on its way out. */
  private void deleteMessage(int message) {
    thread.clear();
    thread.addInt(message);
    for (int i = 0; i < thread.size(); i++) {
      for (int reply : sources(messages.replyOf, thread.getInt(i))) {
        // A message has one parent, so a cycle in bad data can only come back to the start.
        if (reply != message) {
          thread.addInt(reply);
        }
      }
    }
    for (int i = thread.size() - 1; i >= 0; i--) {
      tx.deleteNode(messages.table, thread.getInt(i));
    }
  }

  /** A single-valued edge has its source's row. */
  private int[] sources(Relation single, int target) {
    return tx.edges(single.in(), target);
  }
}
